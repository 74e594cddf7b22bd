package dev.queueautoscale.otel.gauge;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.BatchCallback;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableDoubleMeasurement;
import io.opentelemetry.api.metrics.ObservableMeasurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Gauges that read the summary when they are collected. What is unknown reports nothing. */
public final class SummaryGauges implements AutoCloseable {
  private record Point(double value, Attributes labels) {}

  private record Gauge(
      ObservableDoubleMeasurement instrument, Function<ClusterSummary, Stream<Point>> points) {}

  private final Meter meter;
  private final List<Gauge> gauges = new ArrayList<>();
  private final BatchCallback callback;

  /** The cluster's gauges exist only if {@code clustered}. */
  public SummaryGauges(Meter meter, ClusterApi api, boolean clustered) {
    this.meter = meter;
    perWorkload(
        "workers.target",
        "{worker}",
        "Workers that a workload should have",
        each -> Optional.of(each.targetWorkers()));
    perWorkload(
        "workers.current",
        "{worker}",
        "Workers that a workload has",
        each -> Optional.of(each.currentWorkers()));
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
        each -> Optional.of(each.slaTargetSeconds()));
    perWorkload(
        "sla.predicted_pickup",
        "s",
        "The longest wait in store for a waiting job",
        WorkloadSummary::predictedPickupSeconds);
    perWorkload(
        "sla.breach",
        "",
        "1 while the SLA is breached, else 0",
        each ->
            Optional.of(each.slaState())
                .filter(state -> state != SlaState.UNKNOWN)
                .map(state -> state == SlaState.BREACHED ? 1 : 0));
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
    callback =
        meter.batchCallback(
            () -> collect(api),
            gauges.get(0).instrument(),
            gauges.stream().skip(1).map(Gauge::instrument).toArray(ObservableMeasurement[]::new));
  }

  private void collect(ClusterApi api) {
    Optional<ClusterSummary> summary;
    try {
      summary = api.cluster();
    } catch (StoreException e) {
      // The manager logs the outage once; a gap in the series is what a scraper should see.
      return;
    }
    summary.ifPresent(
        current ->
            gauges.forEach(
                gauge ->
                    gauge
                        .points()
                        .apply(current)
                        .forEach(
                            point ->
                                gauge
                                    .instrument()
                                    .record(
                                        point.value(),
                                        point.labels().toBuilder()
                                            .put("cluster", current.clusterId())
                                            .build()))));
  }

  private void overall(
      String name, String unit, String description, ToDoubleFunction<ClusterSummary> value) {
    add(
        name,
        unit,
        description,
        summary -> Stream.of(new Point(value.applyAsDouble(summary), Attributes.empty())));
  }

  private void perHost(String name, String description, ToIntFunction<ManagerSummary> value) {
    add(
        name,
        "{worker}",
        description,
        summary ->
            summary.managers().stream()
                .map(
                    each ->
                        new Point(
                            value.applyAsInt(each),
                            Attributes.builder()
                                .put("host", each.host())
                                .put("manager_id", each.managerId())
                                .build())));
  }

  private void perWorkload(
      String name,
      String unit,
      String description,
      Function<WorkloadSummary, Optional<? extends Number>> value) {
    add(
        name,
        unit,
        description,
        summary ->
            summary.workloads().stream()
                .flatMap(
                    each ->
                        value
                            .apply(each)
                            .map(
                                number ->
                                    new Point(
                                        number.doubleValue(),
                                        Attributes.of(
                                            AttributeKey.stringKey("queue"), each.name())))
                            .stream()));
  }

  private void add(
      String name,
      String unit,
      String description,
      Function<ClusterSummary, Stream<Point>> points) {
    gauges.add(
        new Gauge(
            meter
                .gaugeBuilder("queue_autoscale." + name)
                .setUnit(unit)
                .setDescription(description)
                .buildObserver(),
            points));
  }

  @Override
  public void close() {
    callback.close();
  }
}
