package dev.queueautoscale.domain.observation;

import static java.util.Objects.requireNonNull;

import java.util.OptionalLong;

/**
 * What a source counts beside its backlog. Each is absent where unknown, and the totals may reset.
 *
 * @param inFlight jobs being worked on
 * @param departed jobs seen to leave the backlog
 * @param completed jobs that succeeded
 * @param failed attempts that failed
 */
public record Counters(
    OptionalLong inFlight, OptionalLong departed, OptionalLong completed, OptionalLong failed) {
  public static final Counters NONE =
      new Counters(
          OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty());

  public Counters {
    requireNonNull(inFlight);
    requireNonNull(departed);
    requireNonNull(completed);
    requireNonNull(failed);
  }

  /** Whether departures are counted. If not, arrivals hide them until a whole cohort has left. */
  public boolean countsDepartures() {
    return departed.isPresent() || completed.isPresent();
  }

  Counters plus(Counters other) {
    return new Counters(
        sum(inFlight, other.inFlight),
        sum(departed, other.departed),
        sum(completed, other.completed),
        sum(failed, other.failed));
  }

  static OptionalLong sum(OptionalLong a, OptionalLong b) {
    return a.isPresent() && b.isPresent()
        ? OptionalLong.of(a.getAsLong() + b.getAsLong())
        : OptionalLong.empty();
  }

  public Counters withInFlight(long jobs) {
    return new Counters(OptionalLong.of(jobs), departed, completed, failed);
  }

  public Counters withFailed(OptionalLong attempts) {
    return new Counters(inFlight, departed, completed, attempts);
  }
}
