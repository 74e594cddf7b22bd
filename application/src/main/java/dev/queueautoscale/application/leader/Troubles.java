package dev.queueautoscale.application.leader;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.summary.WorkloadSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells once of each notice and surge of failures, and again only after it has been over for a
 * while.
 */
final class Troubles {
  private static final Duration QUIET = ofMinutes(5);
  private static final String SURGE = "Many jobs are failing; see the workers' output.";

  private final Map<Event, Instant> lastSeen = new HashMap<>();

  void announce(List<WorkloadSummary> workloads, Instant now, EventSink events) {
    lastSeen.values().removeIf(at -> now.isAfter(at.plus(QUIET)));
    for (WorkloadSummary workload : workloads) {
      List<String> troubles = new ArrayList<>(workload.notices());
      if (workload.fleet().isPresent()) {
        workload.workerTroubles().forEach(trouble -> troubles.add(trouble.text()));
      }
      if (workload.failureSurge()) {
        troubles.add(SURGE);
      }
      for (String trouble : troubles) {
        Event event = new Event.TroubleNoticed(workload.name(), trouble);
        if (lastSeen.put(event, now) == null) {
          events.accept(event);
        }
      }
    }
  }
}
