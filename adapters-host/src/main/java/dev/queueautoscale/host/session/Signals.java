package dev.queueautoscale.host.session;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * Signals a process only after checking that its pid still names it. Each method returns whether it
 * was sent.
 */
record Signals(Spawner shell) {
  private static final int MOST_MILLIS_TO_SUSPEND = 50;

  static Optional<ProcessStat> current(ProcessId id) {
    return stat(id.pid()).filter(process -> process.id().equals(id) && !process.dead());
  }

  static Optional<ProcessStat> stat(long pid) {
    try {
      return Proc.stat(pid);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Java itself can send only SIGTERM and SIGKILL, so a shell sends the rest. */
  boolean send(Signal signal, ProcessId id) {
    return signal == Signal.TERM
        ? handle(id).map(ProcessHandle::destroy).orElse(false)
        : byShell(signal.name(), id);
  }

  boolean suspend(ProcessId id) {
    return byShell("STOP", id);
  }

  /** Returns whether a suspension that was sent took effect in time. */
  static boolean awaitSuspended(ProcessId id, Clock clock) {
    for (int millis = 0; millis < MOST_MILLIS_TO_SUSPEND; millis++) {
      if (current(id).filter(ProcessStat::suspended).isPresent()) {
        return true;
      }
      clock.sleep(Duration.ofMillis(1));
    }
    return false;
  }

  boolean resume(ProcessId id) {
    return byShell("CONT", id);
  }

  static boolean kill(ProcessId id) {
    return handle(id).map(ProcessHandle::destroyForcibly).orElse(false);
  }

  private boolean byShell(String name, ProcessId id) {
    return current(id).isPresent() && shell.signal(name, id.pid());
  }

  /** The handle of a process that is still the one meant. */
  private static Optional<ProcessHandle> handle(ProcessId id) {
    // Taken first: a handle notes its process's start, and refuses to signal a successor.
    Optional<ProcessHandle> handle = ProcessHandle.of(id.pid());
    return current(id).flatMap(process -> handle);
  }
}
