package dev.queueautoscale.otel.counter;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.RunnableWorkloads;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableLongMeasurement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Counts the events that this manager sends. */
public final class EventCounters implements EventSink {
  private record Counts(AtomicLong breaches, AtomicLong up, AtomicLong down) {}

  private final String cluster;
  private final LongCounter leaderChanges;

  /** Kept here and not in the SDK, which could not forget a queue that has gone. */
  private final Map<String, Counts> byWorkload = new ConcurrentHashMap<>();

  public EventCounters(Meter meter, ClusterSettings cluster) {
    this.cluster = cluster.clusterId();
    meter
        .counterBuilder("queue_autoscale.sla.breaches")
        .setDescription("Times that a workload began to breach its SLA")
        .buildWithCallback(counter -> record(counter, Counts::breaches, labels()));
    meter
        .counterBuilder("queue_autoscale.scaling.actions")
        .setDescription("Changes of a workload's target")
        .buildWithCallback(
            counter -> {
              record(counter, Counts::up, labels().put("direction", "up"));
              record(counter, Counts::down, labels().put("direction", "down"));
            });
    leaderChanges =
        meter
            .counterBuilder("queue_autoscale.cluster.leader_changes")
            .setDescription("Times that this manager saw a new leader")
            .build();
    if (cluster.enabled()) {
      leaderChanges.add(0, labels().build());
    }
  }

  /**
   * Starts the configured workloads' series at zero, since a scraper's {@code increase} can't see a
   * first sample, and ends those of workloads that the config no longer has.
   */
  public void track(Catalog catalog) {
    RunnableWorkloads runnable = catalog.runnable();
    byWorkload.keySet().removeIf(workload -> !runnable.covers(workload));
    runnable.named().forEach(this::of);
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.SlaBreached breached) {
      of(breached.workload()).breaches().incrementAndGet();
    } else if (event instanceof Event.WorkersScaled scaled) {
      Counts counts = of(scaled.workload());
      (scaled.to() > scaled.from() ? counts.up() : counts.down()).incrementAndGet();
    } else if (event instanceof Event.QueueDiscovered discovered) {
      of(discovered.workload());
    } else if (event instanceof Event.QueueForgotten forgotten) {
      byWorkload.remove(forgotten.workload());
    } else if (event instanceof Event.ClusterLeaderChanged changed
        && changed.currentLeaderId().isPresent()) {
      leaderChanges.add(1, labels().build());
    }
  }

  private void record(
      ObservableLongMeasurement counter,
      Function<Counts, AtomicLong> count,
      AttributesBuilder labels) {
    // A builder keeps every value that is put, so one for all queues would take quadratic time.
    Attributes shared = labels.build();
    byWorkload.forEach(
        (queue, counts) ->
            counter.record(
                count.apply(counts).get(), shared.toBuilder().put("queue", queue).build()));
  }

  private Counts of(String workload) {
    return byWorkload.computeIfAbsent(
        workload, key -> new Counts(new AtomicLong(), new AtomicLong(), new AtomicLong()));
  }

  private AttributesBuilder labels() {
    return Attributes.builder().put("cluster", cluster);
  }
}
