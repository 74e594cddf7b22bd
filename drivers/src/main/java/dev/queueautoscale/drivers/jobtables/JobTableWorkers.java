package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the workers of the libraries with job tables have in common. */
public interface JobTableWorkers extends WorkerType {
  /** Stands for every queue, since most of these workers serve them all unless told otherwise. */
  String ALL_QUEUES = "all-queues";

  /** Whether a worker of this app enqueues recurring jobs, or that can't be ruled out. */
  default boolean mayRecur(WorkerApp app) {
    return false;
  }

  @Override
  default boolean isFramework() {
    return true;
  }

  @Override
  default Optional<String> allQueues() {
    return Optional.of(ALL_QUEUES);
  }

  @Override
  default List<String> expand(List<String> command, List<String> queues) {
    return Placeholder.joined(command, queues);
  }

  @Override
  default Set<Signal> stopSignals() {
    return Set.of(Signal.TERM, Signal.INT);
  }

  /** For a library that would look for a queue of that very name. */
  static void refuseAllQueuesAsAName(CommandCheck check) {
    check.refuseIf(
        Stream.concat(
                check.flags().words().stream(), check.command().environment().values().stream())
            .anyMatch(text -> text.matches("(.*[=,])?" + ALL_QUEUES + "(,.*)?")),
        "would serve a queue named %1$s, which stands for all of them; give %1$s a command and env without {queue}"
            .formatted(ALL_QUEUES));
  }

  /** Says how to lift the rule, unless {@code stop_signal} has. */
  static void explainIdleStops(CommandCheck check, String harm, String remedy) {
    check.warnIf(
        check.command().conduct().stopPlan().grace().isPresent(),
        "%s, so a worker is stopped only while it is seen idle, which under load can take long. %s; then set stop_signal: TERM"
            .formatted(harm, remedy));
  }
}
