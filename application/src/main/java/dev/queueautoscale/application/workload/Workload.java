package dev.queueautoscale.application.workload;

import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pool of workers and the queues that it serves.
 *
 * @param queues one for a queue; for a group, its members in order of priority
 * @param fleet present if others run its workers, and then it has no use for the {@code command}
 */
public record Workload(
    String name,
    Kind kind,
    String connection,
    String driver,
    List<String> queues,
    WorkloadSettings settings,
    WorkerCommand command,
    Optional<RemoteFleet> fleet) {

  /** One whose workers run on the managers' hosts. */
  public Workload(
      String name,
      Kind kind,
      String connection,
      String driver,
      List<String> queues,
      WorkloadSettings settings,
      WorkerCommand command) {
    this(name, kind, connection, driver, queues, settings, command, Optional.empty());
  }

  public Workload runBy(Optional<RemoteFleet> other) {
    return new Workload(name, kind, connection, driver, queues, settings, command, other);
  }

  /** How the workload was configured. */
  public enum Kind {
    QUEUE,
    GROUP
  }

  /** One whose launcher needs no command, on a connection that has the queue's own name. */
  public static Workload inProcess(String queue, String driver, WorkloadSettings settings) {
    WorkerCommand none = new WorkerCommand(List.of(driver), Path.of(""), Map.of());
    return new Workload(queue, Kind.QUEUE, queue, driver, List.of(queue), settings, none);
  }

  Workload named(String other) {
    return new Workload(other, kind, connection, driver, queues, settings, command, fleet);
  }

  public Workload inSlot(int slot) {
    return new Workload(
        name, kind, connection, driver, queues, settings, command.inSlot(slot), fleet);
  }
}
