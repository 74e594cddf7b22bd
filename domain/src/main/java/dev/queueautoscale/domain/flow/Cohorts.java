package dev.queueautoscale.domain.flow;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Waiting jobs, grouped by when they were first seen, oldest first. Bounded for any backlog. */
public record Cohorts(List<Cohort> cohorts) {
  public static final Cohorts NONE = new Cohorts(List.of());
  static final int MAX_COHORTS = 64;

  /** Jobs first seen from {@code first} to {@code last}, which differ only after a merge. */
  public record Cohort(Instant first, Instant last, long jobs) {}

  public Cohorts {
    cohorts = List.copyOf(cohorts);
  }

  public long jobs() {
    long jobs = 0;
    for (Cohort cohort : cohorts) {
      jobs += cohort.jobs();
    }
    return jobs;
  }

  /** The longest that any of the jobs will have waited, if so many are picked up a second. */
  public double longestWait(double rate, Instant now) {
    double longest = 0;
    long ahead = 0;
    for (Cohort cohort : cohorts) {
      ahead += cohort.jobs();
      longest = Math.max(longest, Seconds.between(cohort.first(), now) + (double) ahead / rate);
    }
    return longest;
  }

  /**
   * The jobs that came all at once: the largest cohort, less the next if there are several more.
   */
  public long clump() {
    long largest = 0;
    long next = 0;
    for (Cohort cohort : cohorts) {
      next = Math.max(next, Math.min(largest, cohort.jobs()));
      largest = Math.max(largest, cohort.jobs());
    }
    return cohorts.size() > 2 ? largest - next : largest;
  }

  /** How many of the jobs were certainly seen before a moment. */
  public long seenBefore(Instant moment) {
    long jobs = 0;
    for (Cohort cohort : cohorts) {
      if (!cohort.last().isBefore(moment)) {
        break;
      }
      jobs += cohort.jobs();
    }
    return jobs;
  }

  public Duration oldestAge(Instant now) {
    return ageBehind(0, now);
  }

  /**
   * Takes at least {@code departed} jobs off the front, then adds as new whatever else it takes to
   * make {@code backlog}.
   */
  public Cohorts next(long departed, long backlog, Instant now) {
    long before = jobs();
    long leaving = Math.min(before, Math.max(departed, before - backlog));
    long arrived = backlog - (before - leaving);
    List<Cohort> next = new ArrayList<>(cohorts.size() + 1);
    for (Cohort cohort : cohorts) {
      long gone = Math.min(leaving, cohort.jobs());
      leaving -= gone;
      if (gone < cohort.jobs()) {
        next.add(
            gone == 0 ? cohort : new Cohort(cohort.first(), cohort.last(), cohort.jobs() - gone));
      }
    }
    if (arrived > 0) {
      next.add(new Cohort(now, now, arrived));
    }
    if (next.size() > MAX_COHORTS) {
      mergeClosestPair(next);
    }
    return new Cohorts(next);
  }

  /** The same jobs, seen so much earlier. */
  public Cohorts earlier(Duration by) {
    return new Cohorts(
        cohorts.stream()
            .map(each -> new Cohort(each.first().minus(by), each.last().minus(by), each.jobs()))
            .toList());
  }

  public Cohorts joinedBy(long arrivals, Instant at) {
    return next(0, jobs() + arrivals, at);
  }

  private static void mergeClosestPair(List<Cohort> cohorts) {
    int closest = 0;
    double narrowest = Double.MAX_VALUE;
    for (int i = 0; i + 1 < cohorts.size(); i++) {
      double span = Seconds.between(cohorts.get(i).first(), cohorts.get(i + 1).last());
      if (span <= narrowest) {
        narrowest = span;
        closest = i;
      }
    }
    Cohort later = cohorts.remove(closest + 1);
    Cohort earlier = cohorts.get(closest);
    cohorts.set(closest, new Cohort(earlier.first(), later.last(), earlier.jobs() + later.jobs()));
  }

  /** The age of the job that has so many ahead of it. */
  public Duration ageBehind(long ahead, Instant now) {
    long through = 0;
    for (Cohort cohort : cohorts) {
      through += cohort.jobs();
      if (through > ahead) {
        return Duration.between(cohort.first(), now);
      }
    }
    return Duration.ZERO;
  }
}
