package dev.queueautoscale.host.session;

import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Signals a process only after checking that its pid still names it. */
final class Signals {
  private Signals() {}

  /** The handle of a process that is still the one meant. */
  static Optional<ProcessHandle> handle(ProcessId id) {
    // Taken first: a handle notes its process's start, and refuses to signal a successor.
    Optional<ProcessHandle> handle = ProcessHandle.of(id.pid());
    return current(id).flatMap(process -> handle);
  }

  static Optional<ProcessStat> current(ProcessId id) {
    try {
      return Proc.stat(id.pid()).filter(process -> process.id().equals(id) && !process.dead());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Returns whether it was sent. Java itself can send only SIGTERM, so a shell sends the rest. */
  static boolean send(Signal signal, ProcessId id) {
    if (signal == Signal.TERM) {
      return handle(id).map(ProcessHandle::destroy).orElse(false);
    }
    String pid = Long.toString(id.pid());
    List<String> kill = List.of("/bin/sh", "-c", "kill -s \"$0\" \"$1\"", signal.name(), pid);
    return current(id).isPresent() && Sessions.succeeds(kill);
  }
}
