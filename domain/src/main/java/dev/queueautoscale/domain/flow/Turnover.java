package dev.queueautoscale.domain.flow;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The jobs that moved between two readings of one queue.
 *
 * @param departed jobs that left the backlog
 * @param finished jobs that ended either way, where the source counts them
 * @param failed those of them that failed
 */
record Turnover(long departed, OptionalLong finished, long failed) {
  /** Ages are rounded, so a cohort this close to the oldest job may still hold it. */
  static final Duration AGE_ROUNDING = ofMillis(2);

  /**
   * Uses the best evidence that the source offers: counters, else ages, else lengths.
   *
   * @param expected departures at the recent rate, used across a gap that the source did not watch
   */
  static Turnover between(
      Cohorts waiting, Counters before, QueueReading now, Instant at, double expected) {
    Counters after = now.counters();
    long failed = growth(before.failed(), after.failed()).orElse(0);
    OptionalLong completed = growth(before.completed(), after.completed());
    OptionalLong finished =
        completed.isPresent() ? OptionalLong.of(completed.getAsLong() + failed) : completed;

    long departed = Math.max(0, waiting.jobs() - now.backlog());
    OptionalLong counted = growth(before.departed(), after.departed());
    if (counted.isPresent()) {
      departed = Math.max(departed, counted.getAsLong());
    }
    if (finished.isPresent()) {
      departed = Math.max(departed, finished.getAsLong() + inFlightChange(before, after).orElse(0));
    }
    // An estimated age is made of these same counts, and so adds nothing to them.
    Optional<Age> age = now.oldestAge().filter(oldest -> !oldest.estimated());
    if (age.isPresent() && !age.get().atLeast()) {
      departed =
          Math.max(
              departed, waiting.seenBefore(at.minus(age.get().duration()).minus(AGE_ROUNDING)));
    } else if (age.isPresent() && after.departed().isEmpty() && finished.isEmpty()) {
      departed = Math.max(departed, Math.round(expected));
    }
    return new Turnover(departed, finished, failed);
  }

  static OptionalLong inFlightChange(Counters before, Counters after) {
    return change(before.inFlight(), after.inFlight());
  }

  /** A counter that fell was reset, which says nothing about the interval. */
  private static OptionalLong growth(OptionalLong before, OptionalLong after) {
    OptionalLong change = change(before, after);
    return change.orElse(0) < 0 ? OptionalLong.empty() : change;
  }

  private static OptionalLong change(OptionalLong before, OptionalLong after) {
    return before.isPresent() && after.isPresent()
        ? OptionalLong.of(after.getAsLong() - before.getAsLong())
        : OptionalLong.empty();
  }
}
