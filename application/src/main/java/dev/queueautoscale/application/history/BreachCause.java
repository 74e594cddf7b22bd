package dev.queueautoscale.application.history;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.WorkloadSummary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Why a breach happened: what held the pool back for longest while jobs were waiting. */
final class BreachCause {
  static final String UNWATCHED = "the jobs waited while the queue was not observed";

  private static final String TOO_SUDDEN = "jobs came faster than workers were started and ready";
  private static final int MOST_CAUSES = 20;

  private record Weighed(String text, long ms) {}

  /** By their words, since their numbers change from tick to tick. */
  private final Map<String, Weighed> causes = new HashMap<>();

  void add(String cause, long ms) {
    String words = cause.replaceAll("\\d+", "");
    if (causes.size() < MOST_CAUSES || causes.containsKey(words)) {
      causes.merge(words, new Weighed(cause, ms), (old, next) -> new Weighed(cause, old.ms + ms));
    }
  }

  /** Without anything that held the pool, it was the load itself. */
  void add(WorkloadSummary workload, long ms) {
    holding(workload).ifPresent(cause -> add(cause, ms));
  }

  String text() {
    return causes.values().stream()
        .max((a, b) -> a.ms != b.ms ? Long.compare(a.ms, b.ms) : b.text.compareTo(a.text))
        .map(Weighed::text)
        .orElse(TOO_SUDDEN);
  }

  private static Optional<String> holding(WorkloadSummary workload) {
    return workload
        .crash()
        .map(crash -> "workers kept crashing: the last one " + crash.cause())
        .or(() -> Optional.of("paused by an operator").filter(any -> workload.paused()))
        .or(() -> workload.unserved().map(why -> "it had no worker: " + why))
        .or(() -> workload.saturation().map(why -> "more workers did not help: " + why))
        .or(() -> workload.notices().stream().findFirst())
        .or(() -> limit(workload))
        .or(() -> workload.workerTroubles().stream().findFirst().map(trouble -> trouble.text()));
  }

  /** The last limit that brought the pool down to its target. */
  private static Optional<String> limit(WorkloadSummary workload) {
    Explanation why = workload.explanation();
    int wanted = why.terms().stream().mapToInt(Explanation.Step::workers).max().orElse(0);
    List<Explanation.Step> limits = why.limits();
    for (int i = limits.size() - 1; i >= 0; i--) {
      int before = i == 0 ? wanted : limits.get(i - 1).workers();
      if (limits.get(i).workers() < before && limits.get(i).workers() <= workload.targetWorkers()) {
        return Optional.of(limits.get(i).text());
      }
    }
    return Optional.empty();
  }
}
