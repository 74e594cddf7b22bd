package dev.queueautoscale.domain.flow;

import static dev.queueautoscale.domain.tuning.Constant.FEWEST_REMEMBERED;
import static dev.queueautoscale.domain.tuning.Constant.JOB_MEMORY_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.MOST_REMEMBERED;

import dev.queueautoscale.domain.tuning.Tuning;

/** Seconds of work, and the jobs that they finished. Old evidence fades as new comes in. */
public record WorkTotals(double workSeconds, double jobs) {
  static final WorkTotals NONE = new WorkTotals(0, 0);

  WorkTotals plus(double work, double finished) {
    return new WorkTotals(workSeconds + work, jobs + finished);
  }

  WorkTotals plus(WorkTotals other) {
    return plus(other.workSeconds, other.jobs);
  }

  WorkTotals faded(double elapsed, Tuning tuning) {
    double kept =
        Math.max(
            Math.exp(-elapsed / tuning.of(JOB_MEMORY_SECONDS)),
            Math.min(1, tuning.of(FEWEST_REMEMBERED) / Math.max(1, jobs)));
    kept = Math.min(kept, tuning.of(MOST_REMEMBERED) / Math.max(1, jobs));
    return new WorkTotals(workSeconds * kept, jobs * kept);
  }
}
