package dev.queueautoscale.sim.trial;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows a dry run's summaries, and plays the jobs that they count against our sizing as they
 * come. So a trial of any length needs no recording, and has its result the moment that it ends.
 */
public final class Trial {
  /** A longer gap between summaries is time that was not watched. */
  private static final double LONGEST_STEP_SECONDS = 10;

  private final Function<String, Optional<Workload>> workloads;
  private final Supervisor supervisor;
  private final Map<String, WorkloadTrial> trials = new TreeMap<>();
  private final Course all = new Course();
  private @Nullable Instant seenAt;
  private double watched;

  public Trial(Function<String, Optional<Workload>> workloads, Supervisor supervisor) {
    this.workloads = workloads;
    this.supervisor = supervisor;
  }

  /** It may be shown one summary many times. */
  public void see(ClusterSummary summary) {
    Instant at = summary.generatedAt();
    double gap = seenAt == null ? 0 : Seconds.between(seenAt, at);
    long before = (long) watched;
    seenAt = at;
    watched += Math.max(0, Math.min(LONGEST_STEP_SECONDS, gap));
    Span span = new Span(before, (int) ((long) watched - before));
    if (span.seconds() == 0) {
      return;
    }
    for (WorkloadSummary each : summary.workloads()) {
      if (!trials.containsKey(each.name())) {
        workloads
            .apply(each.name())
            .ifPresent(found -> trials.put(each.name(), new WorkloadTrial(found, supervisor, all)));
      }
      Optional.ofNullable(trials.get(each.name())).ifPresent(trial -> trial.see(each, span, at));
    }
  }

  /** Ends it. */
  public TrialReport finish() {
    return new TrialReport(
        (long) watched, trials.values().stream().map(WorkloadTrial::finish).toList(), all);
  }
}
