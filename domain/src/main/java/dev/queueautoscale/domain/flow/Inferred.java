package dev.queueautoscale.domain.flow;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Samples that unmodified workers don't report, read off the queue's movement in the last interval.
 *
 * @param pickups the waits of departed jobs, so only of those that waited long enough to be seen
 * @param spawns how long a pool started from nothing took to move the first job
 */
public record Inferred(List<Duration> pickups, List<Duration> spawns) {
  public static final Inferred NONE = new Inferred(List.of(), List.of());
  private static final int MOST_PICKUPS = 20;

  /** The waits of the first {@code departed} jobs, evenly thinned. */
  static List<Duration> waits(Cohorts waiting, long departed, Instant now) {
    long seen = Math.min(departed, waiting.jobs());
    long samples = Math.min(seen, MOST_PICKUPS);
    List<Duration> waits = new ArrayList<>();
    long through = 0;
    for (int i = 0; waits.size() < samples; i++) {
      Cohorts.Cohort cohort = waiting.cohorts().get(i);
      through += cohort.jobs();
      while (waits.size() < samples && waits.size() * seen / samples < through) {
        waits.add(Duration.between(cohort.first(), now));
      }
    }
    return waits;
  }
}
