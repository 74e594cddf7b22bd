package dev.queueautoscale.host.session;

import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Carries out the quiet step of one worker's stop plan. */
final class QuietStep {
  private final StopPlan.Quiet plan;
  private final Pattern title;
  private final Pattern idleTitle;
  private final Set<ProcessId> signalled = new HashSet<>();

  QuietStep(StopPlan.Quiet plan) {
    this.plan = plan;
    this.title = Pattern.compile(plan.title());
    this.idleTitle = Pattern.compile(plan.idleTitle());
  }

  /** Quiets whatever can be quieted, and returns whether the stop signal may follow. */
  boolean advance(List<ProcessStat> session, Duration waited, Duration shutdownTimeout) {
    // A process with no handler yet would be suspended or killed by the signal, and has no job.
    List<ProcessId> listening =
        session.stream()
            .flatMap(process -> Signals.current(process.id()).stream())
            .filter(process -> process.catches(plan.signal().number()))
            .map(ProcessStat::id)
            .toList();
    Map<ProcessId, String> titles = new HashMap<>();
    listening.forEach(id -> titles.put(id, Proc.commandLine(id.pid())));
    titles.values().removeIf(text -> !title.matcher(text).lookingAt());
    for (ProcessId id : titles.isEmpty() ? listening : titles.keySet()) {
      if (!signalled.contains(id) && Signals.send(plan.signal(), id)) {
        signalled.add(id);
      }
    }
    if (listening.isEmpty() || waited.plus(plan.beforeKill()).compareTo(shutdownTimeout) >= 0) {
      return true;
    }
    return titles.isEmpty()
        ? waited.compareTo(plan.titleTimeout()) >= 0
        : titles.values().stream().allMatch(text -> idleTitle.matcher(text).lookingAt());
  }
}
