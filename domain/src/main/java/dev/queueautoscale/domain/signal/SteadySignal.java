package dev.queueautoscale.domain.signal;

import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Steadies the host signal by giving the highest advice of a trailing window. Machines are asked
 * for once a shortfall has lasted, and given back only after a whole window without need.
 */
final class SteadySignal {
  private record Advice(Instant at, ScaleSignal signal) {}

  /** A burst of boots can shrink the measured capacity for a few seconds. */
  private static final Duration LASTING = ofSeconds(10);

  private final Duration window;
  private Optional<Instant> shortSince = Optional.empty();

  /** Falling recommendations, so the first is the window's highest. */
  private final Deque<Advice> peaks = new ArrayDeque<>();

  SteadySignal(Duration window) {
    this.window = window;
  }

  ScaleSignal next(ScaleSignal raw, Instant now) {
    int hosts = raw.currentHosts();
    shortSince =
        raw.action() == ScaleSignal.Action.SCALE_UP
            ? shortSince.or(() -> Optional.of(now))
            : Optional.empty();
    boolean brief = shortSince.filter(since -> now.isBefore(since.plus(LASTING))).isPresent();
    ScaleSignal latest =
        brief
            ? new ScaleSignal(
                ScaleSignal.Action.HOLD, raw.reason() + ", but only just", hosts, hosts)
            : raw;
    if (peaks.isEmpty() || peaks.getFirst().signal().currentHosts() != hosts) {
      // Advice about another set of hosts is void, and this set has yet to show that it is too big.
      peaks.clear();
      peaks.add(
          new Advice(
              now,
              new ScaleSignal(
                  ScaleSignal.Action.HOLD, "the hosts or their leader changed", hosts, hosts)));
    }
    peaks.removeIf(
        peak ->
            peak.signal().recommendedHosts() <= latest.recommendedHosts()
                || !peak.at().plus(window).isAfter(now));
    peaks.add(new Advice(now, latest));
    Advice highest = peaks.getFirst();
    ScaleSignal signal = highest.signal();
    if (signal.equals(latest)) {
      return latest;
    }
    return new ScaleSignal(
        signal.action(),
        signal.reason() + " (" + Duration.between(highest.at(), now).toSeconds() + " s ago)",
        hosts,
        signal.recommendedHosts());
  }
}
