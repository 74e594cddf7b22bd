package dev.queueautoscale.domain.checkpoint;

import dev.queueautoscale.domain.count.Handover;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What is stored of a workload's sizing, for the next leader or the next start. The estimator's own
 * types may change freely; a change to these needs a new {@link #VERSION} and a migration.
 *
 * <p>Sums that are only seconds old are left out, and so are pickup times, which have their own
 * store.
 *
 * @param strayJobs those in flight that are not our workers' work
 * @param counting empty unless jobs were kept waiting
 */
public record Checkpoint(
    int version,
    Instant at,
    SlaState sla,
    QueueReading reading,
    List<Waiting> waiting,
    long strayJobs,
    Pool pool,
    BootTime boot,
    Work timedJobs,
    Work inferredJobs,
    List<Throughput> lastMinute,
    Optional<Deadline> deadline,
    Optional<Hybrid> hybrid,
    Optional<Ceiling> usefulLimit,
    List<Surge> surges,
    List<Handover> counting) {
  public static final int VERSION = 2;

  /** Jobs that were first seen between two moments. */
  public record Waiting(Instant first, Instant last, long jobs) {}

  /** The workers, and those of them that may still be booting. */
  public record Pool(int workers, List<Started> batches, Optional<Instant> coldSince) {}

  public record Started(Instant startedAt, int workers) {}

  public record BootTime(Duration average, Duration shortest, long samples) {}

  /** Evidence of job time, which is one over the other. */
  public record Work(double workSeconds, double jobs) {}

  public record Throughput(
      double seconds, double finished, double failed, double busySeconds, double slotSeconds) {}

  /** The memory of the deadline strategy. */
  public record Deadline(
      Load smoothed,
      List<LoadAt> points,
      List<Need> held,
      Instant queuedAt,
      Instant activeAt,
      List<Cycle> cycles) {}

  /** The work that was done and the jobs that piled up in so many seconds. */
  public record Load(double seconds, double busySeconds, double growth) {}

  public record LoadAt(Instant at, Load intake) {}

  public record Need(int workers, Instant until) {}

  /** Arrivals in bins, the period found in them, and how far its predictions are trusted. */
  public record Cycle(
      int binSeconds,
      List<Double> bins,
      long openBin,
      double open,
      int period,
      double threshold,
      double trustedShare) {}

  /** The memory of the hybrid strategy. */
  public record Hybrid(List<BacklogAt> backlogs, Instant changedAt, boolean changedUp) {}

  public record BacklogAt(Instant at, long backlog) {}

  /** So many workers finish as many jobs as {@code than} did, by these measurements. */
  public record Ceiling(int workers, int than, List<Measured> levels) {}

  public record Measured(double seconds, double slotSeconds, double jobs) {}

  /** The most workers that were needed in the minutes from {@code at}. */
  public record Surge(Instant at, int workers) {}
}
