package dev.queueautoscale.application.history;

import dev.queueautoscale.domain.count.RunningTotal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps one host's history, in coarser steps as it ages. Any thread may call it, and each method
 * may throw {@link HistoryException}.
 */
public interface HistoryStore extends AutoCloseable {
  /**
   * A subject as it was last recorded.
   *
   * @param mark how much of its running total is in the history
   */
  record Profile(double slaTargetSeconds, int slaPercentile, Optional<RunningTotal> mark) {}

  /** What one summary added. Its slices are of the time up to {@code at}. */
  record Sample(Instant at, Map<Subject, Slice> slices) {}

  /**
   * What is written in one step.
   *
   * @param happenings each replaces any of the same kind, workload and start
   */
  record Page(List<Sample> samples, Map<Subject, Profile> profiles, List<Happening> happenings) {}

  /** Where the last page left off. */
  record Bookmark(Instant at, Map<Subject, Profile> profiles, List<Happening> ongoing) {}

  /** The {@code window} is the one asked for, widened to the steps that are kept of its ends. */
  record Totals(Window window, Map<Subject, Slice> slices, Map<Subject, Profile> profiles) {
    Profile profile(Subject subject) {
      return Objects.requireNonNull(profiles.get(subject));
    }
  }

  /** One slice a step for a subject, and as many for the cluster. */
  record Steps(Instant start, Duration step, List<Slice> slices, List<Slice> cluster) {}

  /** Which events to give: the newest {@code limit} that overlap the window. */
  record Search(Window window, Optional<String> workload, Set<Happening.Kind> kinds, int limit) {}

  /** The {@code newest} of so many that match. */
  record Found(List<Happening> newest, long matching) {}

  void write(Page page);

  Optional<Bookmark> bookmark();

  /** From the oldest that is kept to the last sample; absent while nothing has been written. */
  Optional<Window> extent();

  /** Of the cluster, and of one workload with its members or else of all. */
  Totals totals(Window window, Optional<String> workload);

  /** At most so many steps. Absent for a subject that it has no record of. */
  Optional<Steps> steps(Subject subject, Window window, int most);

  /** With a workload, those of the whole cluster match too. */
  Found search(Search search);

  @Override
  void close();
}
