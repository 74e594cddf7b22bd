package dev.queueautoscale.host.session;

import dev.queueautoscale.application.worker.StopAdvice;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Carries out the quiet step of one worker's stop plan. */
final class QuietStep {
  private final StopPlan.Quiet plan;
  private final Signals signals;
  private final Pattern title;
  private final Pattern idleTitle;
  private final Set<ProcessId> signalled = new HashSet<>();

  QuietStep(StopPlan.Quiet plan, Signals signals) {
    this.plan = plan;
    this.signals = signals;
    this.title = Pattern.compile(plan.title());
    this.idleTitle = Pattern.compile(plan.idleTitle());
  }

  /** The processes that have a worker's title, each with its own. */
  Map<ProcessId, String> titles(List<ProcessStat> processes) {
    Map<ProcessId, String> titles = new HashMap<>();
    processes.forEach(process -> titles.put(process.id(), Proc.commandLine(process.pid())));
    titles.values().removeIf(text -> !title.matcher(text).lookingAt());
    return titles;
  }

  /** Quiets whatever can be quieted, and returns whether the stop signal may follow. */
  boolean advance(List<ProcessStat> processes, Duration waited, StopAdvice advice, Instant now) {
    // A process with no handler yet would be suspended or killed by the signal, and has no job.
    List<ProcessStat> listening =
        processes.stream()
            .flatMap(process -> Signals.current(process.id()).stream())
            .filter(process -> process.catches(plan.signal().number()))
            .toList();
    Map<ProcessId, String> titles = titles(listening);
    for (ProcessStat process : listening) {
      ProcessId id = process.id();
      if ((titles.isEmpty() || titles.containsKey(id))
          && !signalled.contains(id)
          && signals.send(plan.signal(), id)) {
        signalled.add(id);
      }
    }
    if (listening.isEmpty()
        || advice
            .killAt()
            .filter(kill -> !now.plus(plan.beforeKill()).isBefore(kill))
            .isPresent()) {
      return true;
    }
    return titles.isEmpty()
        ? waited.compareTo(plan.titleTimeout()) >= 0 && !advice.hasJob()
        : titles.values().stream().allMatch(text -> idleTitle.matcher(text).lookingAt());
  }
}
