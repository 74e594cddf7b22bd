package dev.queueautoscale.sim.trial;

import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a trial found for one workload.
 *
 * @param seconds for how long it could be read
 * @param counted whether anyone counted the workers that ran
 * @param theirs what was observed
 * @param ours what was simulated
 */
record WorkloadResult(
    String name,
    int percentile,
    long seconds,
    Figure jobs,
    boolean counted,
    Outcome theirs,
    Shadows.Outcomes ours,
    OptionalDouble workerMemoryMb,
    Doubts doubts,
    Course course) {
  /** Reasons to trust it less. */
  record Doubts(
      boolean jobsHidden, boolean jobTimeGuessed, boolean overflowed, long blindSeconds) {}

  /** Without workers to compare with, or with jobs of which none was seen, nothing can be said. */
  boolean comparable() {
    boolean noneSeen = doubts.jobsHidden() && ours.configured().verdict() == Verdict.NO_JOBS;
    return counted && theirs.workers().peak() > 0 && !noneSeen;
  }

  /** Negative if we would run more. Workers that the SLA needed are no saving. */
  double hoursSaved() {
    double fewer = theirs.workers().hours() - ours.configured().workers().hours();
    return ours.configured().missed() ? Math.min(0, fewer) : fewer;
  }

  /** On average over the trial. */
  OptionalDouble memorySavedMb() {
    return comparable() && workerMemoryMb.isPresent()
        ? OptionalDouble.of(hoursSaved() * 3600 / (double) seconds * workerMemoryMb.getAsDouble())
        : OptionalDouble.empty();
  }

  /** Each is the same for any workload, so that a report can name together those that share it. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!counted) {
      notes.add(
          "Nobody counted the workers that ran, which can also make the job time wrong. Pass --beside or --beside-workers.");
    } else if (theirs.workers().peak() == 0 && seconds > 0) {
      notes.add("No worker was found. If there were some, check --beside.");
    }
    if (doubts.jobsHidden()) {
      notes.add(
          "Jobs that are taken the moment they arrive pass unseen, so we would need more workers than shown.");
    }
    if (doubts.jobTimeGuessed()) {
      notes.add("Too few jobs were seen to time them, so their length is a guess.");
    }
    if (doubts.overflowed()) {
      notes.add("Jobs beyond a backlog of " + Shadows.MOST_WAITING + " were left out.");
    }
    if (doubts.blindSeconds() > seconds / 100) {
      notes.add("The queue could not always be read, and that time is left out.");
    }
    if (ours.configured().missed()) {
      notes.add(
          "We would miss the SLA, so fewer workers count as no saving. Raise workers.max, or workers.min if they boot slowly.");
    }
    return notes;
  }
}
