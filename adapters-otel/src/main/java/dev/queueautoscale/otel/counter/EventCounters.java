package dev.queueautoscale.otel.counter;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import java.util.List;

/** Counts the events that this manager sends. */
public final class EventCounters implements EventSink {
  private final String cluster;
  private final LongCounter breaches;
  private final LongCounter actions;
  private final LongCounter leaderChanges;

  /** Every series starts at zero, since a scraper's {@code increase} can't see a first sample. */
  public EventCounters(Meter meter, ClusterSettings cluster, List<String> workloads) {
    this.cluster = cluster.clusterId();
    breaches =
        meter
            .counterBuilder("queue_autoscale.sla.breaches")
            .setDescription("Times that a workload began to breach its SLA")
            .build();
    actions =
        meter
            .counterBuilder("queue_autoscale.scaling.actions")
            .setDescription("Changes of a workload's target")
            .build();
    leaderChanges =
        meter
            .counterBuilder("queue_autoscale.cluster.leader_changes")
            .setDescription("Times that this manager saw a new leader")
            .build();
    for (String workload : workloads) {
      breaches.add(0, of(workload).build());
      actions.add(0, direction(workload, true));
      actions.add(0, direction(workload, false));
    }
    if (cluster.enabled()) {
      leaderChanges.add(0, labels().build());
    }
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.SlaBreached breached) {
      breaches.add(1, of(breached.workload()).build());
    } else if (event instanceof Event.WorkersScaled scaled) {
      actions.add(1, direction(scaled.workload(), scaled.to() > scaled.from()));
    } else if (event instanceof Event.ClusterLeaderChanged changed
        && changed.currentLeaderId().isPresent()) {
      leaderChanges.add(1, labels().build());
    }
  }

  private Attributes direction(String workload, boolean up) {
    return of(workload).put("direction", up ? "up" : "down").build();
  }

  private AttributesBuilder of(String workload) {
    return labels().put("queue", workload);
  }

  private AttributesBuilder labels() {
    return Attributes.builder().put("cluster", cluster);
  }
}
