package dev.queueautoscale.otel.gauge;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.BatchCallback;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableDoubleMeasurement;
import io.opentelemetry.api.metrics.ObservableMeasurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Gauges that read the summary when they are collected. What is unknown reports nothing. */
public final class SummaryGauges implements AutoCloseable {
  private record Gauge<T>(
      ObservableDoubleMeasurement instrument, Function<T, Optional<? extends Number>> value) {
    void record(T subject, Attributes labels) {
      value.apply(subject).ifPresent(known -> instrument.record(known.doubleValue(), labels));
    }
  }

  private final Meter meter;
  private final List<ObservableMeasurement> instruments = new ArrayList<>();
  private final List<Gauge<ClusterSummary>> clusterGauges = new ArrayList<>();
  private final List<Gauge<ManagerSummary>> hostGauges = new ArrayList<>();
  private final List<Gauge<WorkloadSummary>> workloadGauges = new ArrayList<>();
  private final BatchCallback callback;

  /** The cluster's gauges exist only if {@code clustered}. */
  public SummaryGauges(Meter meter, ClusterApi api, boolean clustered) {
    this.meter = meter;
    perWorkload(
        "workers.target",
        "{worker}",
        "Workers that a workload should have",
        each -> Optional.of(each.targetWorkers()).filter(any -> !each.sizeUnknown()));
    perWorkload(
        "workers.desired",
        "{worker}",
        "Workers that a fleet should have, once its size is known",
        each -> each.fleet().flatMap(any -> each.desiredWorkers()));
    perWorkload(
        "workers.current",
        "{worker}",
        "Workers that a workload has",
        each -> Optional.of(each.currentWorkers()).filter(any -> !each.sizeUnknown()));
    perWorkload("backlog.jobs", "{job}", "Jobs that are due and waiting", WorkloadSummary::pending);
    perWorkload(
        "backlog.oldest_age",
        "s",
        "How long the oldest waiting job has been due",
        WorkloadSummary::oldestJobAge);
    perWorkload(
        "sla.target",
        "s",
        "The longest wait that the SLA allows",
        each -> Optional.of(each.slaTargetSeconds()).filter(known -> known > 0));
    perWorkload(
        "sla.predicted_pickup",
        "s",
        "The longest wait in store for a waiting job",
        WorkloadSummary::predictedPickupSeconds);
    perWorkload(
        "jobs.throughput",
        "{job}",
        "Jobs that ended in the last minute, failures included",
        each ->
            each.throughputPerMinute()
                .map(done -> done + each.failuresPerMinute().orElse(0.0))
                .or(() -> each.failuresPerMinute().filter(failed -> failed > 0)));
    perWorkload(
        "jobs.failures",
        "{job}",
        "Attempts that failed in the last minute",
        WorkloadSummary::failuresPerMinute);
    perWorkload("sla.breach", "", "1 while the SLA is breached, else 0", SummaryGauges::breach);
    overall(
        "capacity.max_workers",
        "{worker}",
        "Workers that the hosts can hold",
        ClusterSummary::totalWorkerCapacity);
    if (clustered) {
      overall("cluster.managers", "{manager}", "Live managers", ClusterSummary::managerCount);
      overall("cluster.workers", "{worker}", "Running workers", ClusterSummary::totalWorkers);
      overall(
          "cluster.required_workers",
          "{worker}",
          "Workers wanted, before capacity caps them",
          ClusterSummary::requiredWorkers);
      overall(
          "cluster.capacity",
          "{worker}",
          "Workers that the cluster can hold",
          ClusterSummary::totalWorkerCapacity);
      overall(
          "cluster.utilization",
          "%",
          "Workers wanted over capacity",
          ClusterSummary::utilizationPercent);
      overall(
          "cluster.recommended_hosts",
          "{host}",
          "Hosts that the scale signal recommends",
          summary -> summary.scaleSignal().recommendedHosts());
      perHost("cluster.host.workers", "Running workers on a host", ManagerSummary::totalWorkers);
      perHost("cluster.host.capacity", "Workers that a host can hold", ManagerSummary::maxWorkers);
    }
    ObservableMeasurement[] others =
        instruments.stream().skip(1).toArray(ObservableMeasurement[]::new);
    callback = meter.batchCallback(() -> collect(api), instruments.get(0), others);
  }

  private static Optional<Integer> breach(WorkloadSummary workload) {
    SlaState state = workload.slaState();
    return state == SlaState.UNKNOWN
        ? Optional.empty()
        : Optional.of(state == SlaState.BREACHED ? 1 : 0);
  }

  private void collect(ClusterApi api) {
    try {
      api.cluster().ifPresent(this::record);
    } catch (StoreException e) {
      // The manager logs the outage once; a gap in the series is what a scraper should see.
    }
  }

  private void record(ClusterSummary summary) {
    Attributes cluster = Attributes.builder().put("cluster", summary.clusterId()).build();
    clusterGauges.forEach(gauge -> gauge.record(summary, cluster));
    for (ManagerSummary each : summary.managers()) {
      Attributes labels =
          cluster.toBuilder().put("host", each.host()).put("manager_id", each.managerId()).build();
      hostGauges.forEach(gauge -> gauge.record(each, labels));
    }
    for (WorkloadSummary each : summary.workloads()) {
      Attributes labels = cluster.toBuilder().put("queue", each.name()).build();
      workloadGauges.forEach(gauge -> gauge.record(each, labels));
    }
  }

  private void overall(
      String name, String unit, String help, Function<ClusterSummary, Number> value) {
    clusterGauges.add(new Gauge<>(instrument(name, unit, help), value.andThen(Optional::of)));
  }

  private void perHost(String name, String help, Function<ManagerSummary, Number> value) {
    hostGauges.add(new Gauge<>(instrument(name, "{worker}", help), value.andThen(Optional::of)));
  }

  private void perWorkload(
      String name,
      String unit,
      String help,
      Function<WorkloadSummary, Optional<? extends Number>> value) {
    workloadGauges.add(new Gauge<>(instrument(name, unit, help), value));
  }

  private ObservableDoubleMeasurement instrument(String name, String unit, String help) {
    ObservableDoubleMeasurement instrument =
        meter
            .gaugeBuilder("queue_autoscale." + name)
            .setUnit(unit)
            .setDescription(help)
            .buildObserver();
    instruments.add(instrument);
    return instrument;
  }

  @Override
  public void close() {
    callback.close();
  }
}
