package com.example;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.summary.ClusterSummary;
import jakarta.inject.Inject;

/** Prints each change of a pool. It has a thread of its own, so it may block. */
public final class ScalingListener implements EventSink {
  private final ClusterApi api;

  @Inject
  ScalingListener(ClusterApi api) {
    this.api = api;
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.WorkersScaled scaled) {
      int hosts = api.cluster().map(ClusterSummary::managerCount).orElse(0);
      System.out.printf(
          "scaled queue=%s workers=%d hosts=%d%n", scaled.workload(), scaled.to(), hosts);
    }
  }
}
