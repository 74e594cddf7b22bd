package dev.queueautoscale.application.summary;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.count.LastMinute;
import dev.queueautoscale.domain.count.RunningTotal;
import dev.queueautoscale.domain.count.WorkloadTally;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One workload in the summary. What its source does not show is absent, never zero.
 *
 * <p>In JSON the fields of its parts stand side by side, and plugins read them by the same names.
 */
public record WorkloadSummary(
    Identity identity,
    Workers workers,
    Sla sla,
    Jobs jobs,
    Counted counted,
    Reasons reasons,
    Conditions conditions) {
  /**
   * What it is.
   *
   * @param fleet what runs its workers, if the managers do not
   */
  public record Identity(
      Workload.Kind type,
      String connection,
      String name,
      String driver,
      boolean discovered,
      List<String> memberQueues,
      Optional<String> fleet) {}

  /**
   * Its pool.
   *
   * @param demand the workers wanted, before capacity caps them
   * @param desiredWorkers the target, for others to follow; absent while a fleet's size is unknown
   */
  public record Workers(
      int currentWorkers,
      int drainingWorkers,
      int demand,
      int targetWorkers,
      Optional<Integer> desiredWorkers,
      int workerMin,
      int workerMax,
      Optional<Double> workerCpuCores,
      Optional<Double> workerMemoryMb) {}

  /** How it stands against its SLA. All times are in seconds. */
  public record Sla(
      double slaTargetSeconds,
      int slaPercentile,
      SlaState slaState,
      Optional<Double> oldestJobAge,
      Optional<Double> predictedPickupSeconds) {}

  /**
   * Its jobs, of which {@code pending} are the backlog. Those of the last minute are {@link
   * Counted#lastMinute}'s, without their marks.
   */
  public record Jobs(
      Optional<Long> pending,
      Optional<Long> inFlight,
      Optional<Double> throughputPerMinute,
      Optional<Double> failuresPerMinute,
      Optional<Double> utilizationPercent) {}

  /**
   * What has been counted of its jobs.
   *
   * @param overdueJobs about how many of the waiting ones are late already
   * @param members empty unless it is a group
   */
  public record Counted(
      Optional<Long> overdueJobs,
      Optional<LastMinute> lastMinute,
      Optional<RunningTotal> counts,
      List<MemberSummary> members) {
    public static final Counted NONE =
        new Counted(Optional.empty(), Optional.empty(), Optional.empty(), List.of());
  }

  /** Why it has its target. */
  public record Reasons(
      ScaleSignal.Action action,
      String reason,
      String arrivalRateSource,
      Explanation explanation) {}

  /**
   * What keeps it from scaling as usual.
   *
   * @param crashingOn the managers on which its workers keep failing
   * @param paused by an operator
   * @param saturation why more workers would not help, while that holds the pool
   * @param notices what its source has found that the operator should know
   * @param unserved why no host runs it, while it may need one
   */
  public record Conditions(
      Optional<String> sourceError,
      List<String> crashingOn,
      Optional<Crash> crash,
      boolean paused,
      Optional<Pin> pin,
      List<Trouble> workerTroubles,
      Optional<String> saturation,
      List<String> notices,
      Optional<String> unserved) {}

  public Workload.Kind type() {
    return identity.type;
  }

  public String connection() {
    return identity.connection;
  }

  public String name() {
    return identity.name;
  }

  public String driver() {
    return identity.driver;
  }

  public boolean discovered() {
    return identity.discovered;
  }

  public List<String> memberQueues() {
    return identity.memberQueues;
  }

  public Optional<String> fleet() {
    return identity.fleet;
  }

  public Optional<Integer> desiredWorkers() {
    return workers.desiredWorkers;
  }

  /** While its fleet has never been read, its counts of workers mean nothing. */
  public boolean sizeUnknown() {
    return fleet().isPresent() && desiredWorkers().isEmpty();
  }

  public int currentWorkers() {
    return workers.currentWorkers;
  }

  public int drainingWorkers() {
    return workers.drainingWorkers;
  }

  public int demand() {
    return workers.demand;
  }

  public int targetWorkers() {
    return workers.targetWorkers;
  }

  public int workerMin() {
    return workers.workerMin;
  }

  public int workerMax() {
    return workers.workerMax;
  }

  public Optional<Double> workerCpuCores() {
    return workers.workerCpuCores;
  }

  public Optional<Double> workerMemoryMb() {
    return workers.workerMemoryMb;
  }

  public double slaTargetSeconds() {
    return sla.slaTargetSeconds;
  }

  public int slaPercentile() {
    return sla.slaPercentile;
  }

  public SlaState slaState() {
    return sla.slaState;
  }

  public Optional<Double> oldestJobAge() {
    return sla.oldestJobAge;
  }

  public Optional<Double> predictedPickupSeconds() {
    return sla.predictedPickupSeconds;
  }

  public Optional<Long> pending() {
    return jobs.pending;
  }

  public Optional<Long> inFlight() {
    return jobs.inFlight;
  }

  public Optional<Double> throughputPerMinute() {
    return jobs.throughputPerMinute;
  }

  public Optional<Double> failuresPerMinute() {
    return jobs.failuresPerMinute;
  }

  public Optional<Double> utilizationPercent() {
    return jobs.utilizationPercent;
  }

  public Optional<Long> overdueJobs() {
    return counted.overdueJobs;
  }

  public Optional<LastMinute> lastMinute() {
    return counted.lastMinute;
  }

  public Optional<RunningTotal> counts() {
    return counted.counts;
  }

  public List<MemberSummary> members() {
    return counted.members;
  }

  /** Its own running total under {@link WorkloadTally#WHOLE}, and those of its members. */
  public Map<String, RunningTotal> totalsByQueue() {
    Map<String, RunningTotal> totals = new LinkedHashMap<>();
    counts().ifPresent(total -> totals.put(WorkloadTally.WHOLE, total));
    members().forEach(member -> totals.put(member.queue(), member.counts()));
    return totals;
  }

  public ScaleSignal.Action action() {
    return reasons.action;
  }

  public String reason() {
    return reasons.reason;
  }

  public String arrivalRateSource() {
    return reasons.arrivalRateSource;
  }

  public Explanation explanation() {
    return reasons.explanation;
  }

  public Optional<String> sourceError() {
    return conditions.sourceError;
  }

  public List<String> crashingOn() {
    return conditions.crashingOn;
  }

  public Optional<Crash> crash() {
    return conditions.crash;
  }

  public boolean paused() {
    return conditions.paused;
  }

  public Optional<Pin> pin() {
    return conditions.pin;
  }

  public List<String> notices() {
    return conditions.notices;
  }

  /** Whether at least 10 jobs, and a quarter of all, have failed in the last minute. */
  public boolean failureSurge() {
    double failed = failuresPerMinute().orElse(0.0);
    return failed >= Math.max(10, (throughputPerMinute().orElse(0.0) + failed) / 4);
  }

  public Optional<String> saturation() {
    return conditions.saturation;
  }

  public Optional<String> unserved() {
    return conditions.unserved;
  }

  public List<Trouble> workerTroubles() {
    return conditions.workerTroubles;
  }
}
