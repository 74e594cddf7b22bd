package dev.queueautoscale.application.workload;

import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.util.List;

/**
 * A pool of workers and the queues that it serves.
 *
 * @param queues one for a queue; for a group, its members in order of priority
 */
public record Workload(
    String name,
    Kind kind,
    String connection,
    String driver,
    List<String> queues,
    WorkloadSettings settings,
    WorkerCommand command) {
  /** How the workload was configured. */
  public enum Kind {
    QUEUE,
    GROUP
  }

  Workload named(String other) {
    return new Workload(other, kind, connection, driver, queues, settings, command);
  }
}
