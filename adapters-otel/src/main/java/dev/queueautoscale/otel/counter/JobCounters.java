package dev.queueautoscale.otel.counter;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.MemberSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.count.Counts;
import dev.queueautoscale.domain.count.RunningTotal;
import dev.queueautoscale.domain.count.Waits;
import dev.queueautoscale.domain.count.WorkloadTally;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.BatchCallback;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableDoubleMeasurement;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The summary's counts of jobs, for each workload and each member of a group. They count from this
 * process's first collection and never fall, though the summary's own can start anew.
 */
public final class JobCounters implements AutoCloseable {
  private record Series(RunningTotal mark, Counts gained) {}

  private final Meter meter;
  private final ClusterApi api;
  private final ObservableDoubleMeasurement arrived;
  private final ObservableDoubleMeasurement pickedUp;
  private final ObservableDoubleMeasurement late;
  private final ObservableDoubleMeasurement failed;
  private final ObservableDoubleMeasurement observed;
  private final ObservableDoubleMeasurement partlySeen;
  private final ObservableDoubleMeasurement objective;
  private final ObservableDoubleMeasurement memberBacklog;
  private final ObservableDoubleMeasurement memberAge;
  private final BatchCallback callback;
  private Map<Attributes, Series> series = Map.of();
  private Optional<Instant> collectedAt = Optional.empty();

  public JobCounters(Meter meter, ClusterApi api) {
    this.meter = meter;
    this.api = api;
    arrived = counter("jobs.arrived", "{job}", "Jobs seen to arrive");
    pickedUp = counter("jobs.picked_up", "{job}", "Jobs seen to be picked up");
    late = counter("jobs.late", "{job}", "Jobs picked up later than their SLA allows");
    failed = counter("jobs.failed", "{job}", "Attempts seen to fail");
    observed = counter("observed.time", "s", "Time for which a queue was observed");
    partlySeen =
        counter("observed.partial_time", "s", "Observed time in which jobs may have passed unseen");
    objective = gauge("sla.objective", "1", "The share of jobs that the SLA wants on time");
    memberBacklog = gauge("member.backlog.jobs", "{job}", "Waiting jobs of a group's member");
    memberAge =
        gauge("member.backlog.oldest_age", "s", "How long a member's oldest job has been due");
    callback =
        meter.batchCallback(
            this::collect,
            arrived,
            pickedUp,
            late,
            failed,
            observed,
            partlySeen,
            objective,
            memberBacklog,
            memberAge);
  }

  /** Of those that have had a job. */
  public synchronized Map<Attributes, Waits> waits() {
    Map<Attributes, Waits> waits = new HashMap<>();
    if (advance().isPresent()) {
      series.forEach((labels, each) -> waits.put(labels, each.gained.pickups().waits()));
    }
    waits.values().removeIf(each -> each.jobs() == 0);
    return waits;
  }

  private synchronized void collect() {
    advance().ifPresent(this::record);
  }

  private Optional<ClusterSummary> advance() {
    try {
      Optional<ClusterSummary> summary = api.cluster();
      summary.ifPresent(this::advance);
      return summary;
    } catch (StoreException e) {
      // The counts are cumulative, so the next collection makes up for this one.
      return Optional.empty();
    }
  }

  private void advance(ClusterSummary summary) {
    Map<Attributes, Series> next = new HashMap<>();
    for (WorkloadSummary workload : summary.workloads()) {
      workload
          .totalsByQueue()
          .forEach(
              (member, total) -> {
                Attributes labels = labels(summary, workload, member);
                next.put(labels, advance(labels, total));
              });
    }
    series = next;
    collectedAt = Optional.of(summary.generatedAt());
  }

  private Series advance(Attributes labels, RunningTotal total) {
    boolean begunSince = collectedAt.filter(total.since()::isAfter).isPresent();
    Series before =
        series.getOrDefault(
            labels, new Series(begunSince ? RunningTotal.from(total.since()) : total, Counts.NONE));
    return new Series(before.mark.raisedTo(total), before.gained.plus(total.beyond(before.mark)));
  }

  private void record(ClusterSummary summary) {
    series.forEach(this::record);
    for (WorkloadSummary workload : summary.workloads()) {
      if (workload.slaPercentile() > 0) {
        objective.record(
            workload.slaPercentile() / 100.0, labels(summary, workload, WorkloadTally.WHOLE));
      }
      for (MemberSummary member : workload.members()) {
        Attributes labels = labels(summary, workload, member.queue());
        member.pending().ifPresent(jobs -> memberBacklog.record((double) jobs, labels));
        member.oldestJobAge().ifPresent(age -> memberAge.record(age, labels));
      }
    }
  }

  private void record(Attributes labels, Series each) {
    Counts counts = each.gained;
    arrived.record((double) counts.arrived(), labels);
    pickedUp.record((double) counts.pickups().jobs(), labels);
    late.record((double) counts.pickups().late(), labels);
    observed.record((double) counts.coverage().observedMs() / 1000, labels);
    partlySeen.record((double) counts.coverage().partialMs() / 1000, labels);
    if (each.mark.totals().coverage().failuresMs() > 0) {
      failed.record((double) counts.failed(), labels);
    }
  }

  private static Attributes labels(
      ClusterSummary summary, WorkloadSummary workload, String member) {
    Attributes labels =
        Attributes.builder()
            .put("cluster", summary.clusterId())
            .put("queue", workload.name())
            .build();
    return member.equals(WorkloadTally.WHOLE)
        ? labels
        : labels.toBuilder().put("member", member).build();
  }

  private ObservableDoubleMeasurement counter(String name, String unit, String help) {
    return meter
        .counterBuilder("queue_autoscale." + name)
        .ofDoubles()
        .setUnit(unit)
        .setDescription(help)
        .buildObserver();
  }

  private ObservableDoubleMeasurement gauge(String name, String unit, String help) {
    return meter
        .gaugeBuilder("queue_autoscale." + name)
        .setUnit(unit)
        .setDescription(help)
        .buildObserver();
  }

  @Override
  public void close() {
    callback.close();
  }
}
