package dev.queueautoscale.host.session;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Finds a worker that its command has moved out of its session, as a program that daemonizes does.
 */
final class Detached {
  /** Later on, a process that detaches belongs to a job. */
  static final Duration BOOT = ofSeconds(60);

  private Detached() {}

  /**
   * The topmost such processes. A framework's worker is known by its command line. Any other is
   * taken for the worker only if nothing else is left of a command that has {@code succeeded}.
   */
  static List<ProcessStat> find(
      WorkerRecord record,
      WorkerFiles files,
      Wrappers wrappers,
      List<ProcessStat> family,
      BooleanSupplier succeeded,
      ProcessTable table,
      Instant now) {
    if (now.isAfter(record.startedAt().plus(BOOT))) {
      return List.of();
    }
    boolean missing =
        family.isEmpty()
            ? succeeded.getAsBoolean()
            : wrappers.knowsProgram() && family.stream().noneMatch(wrappers::isProgram);
    if (!missing) {
      return List.of();
    }
    long born = record.leader().orElseThrow().startTicks();
    List<ProcessStat> marked =
        table.all().stream()
            .filter(
                each ->
                    each.id().startTicks() >= born && !family.contains(each) && files.marks(each))
            .toList();
    if (wrappers.knowsProgram() && marked.stream().noneMatch(wrappers::isProgram)) {
      return List.of();
    }
    return marked.stream()
        .filter(each -> marked.stream().noneMatch(other -> other.pid() == each.parent()))
        .toList();
  }
}
