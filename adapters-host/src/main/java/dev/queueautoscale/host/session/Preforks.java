package dev.queueautoscale.host.session;

import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether a worker has a job from its lasting forks, which wait on a pipe for the next. */
final class Preforks {
  /** Kernels name it differently. One that won't tell says 0, as it does of a running process. */
  private static final Pattern NO_SIGN_OF_A_JOB = Pattern.compile("|0|.*pipe_(read|wait).*");

  private final Pattern commandLine;
  private Set<ProcessId> stirring = Set.of();
  private boolean atWork;

  Preforks(String commandLine) {
    this.commandLine = Pattern.compile(commandLine);
  }

  void see(List<ProcessStat> workers, ProcessTable table) {
    Set<ProcessId> now = new HashSet<>();
    for (ProcessStat worker : workers) {
      if (commandLine.matcher(Proc.commandLine(worker.pid())).find()) {
        String program = Proc.link(worker.pid(), "exe");
        table.childrenOf(worker.pid()).stream()
            .filter(child -> stirs(child.pid()) && Proc.link(child.pid(), "exe").equals(program))
            .forEach(child -> now.add(child.id()));
      }
    }
    // One look may catch a fork that is only starting.
    atWork = !Collections.disjoint(stirring, now);
    stirring = now;
  }

  boolean atWork() {
    return atWork;
  }

  private static boolean stirs(long pid) {
    return !NO_SIGN_OF_A_JOB.matcher(Proc.text(pid, "wchan")).matches()
        || Proc.text(pid, "status").contains("State:\tR");
  }
}
