package dev.queueautoscale.domain.signal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Steadies the host signal by giving the highest advice of a trailing window. Machines are asked
 * for at once, and given back only after a whole window without need.
 */
public final class SteadySignal {
  private record Advice(Instant at, ScaleSignal signal) {}

  private final Duration window;

  /** Falling recommendations, so the first is the window's highest. */
  private final Deque<Advice> peaks = new ArrayDeque<>();

  public SteadySignal(Duration window) {
    this.window = window;
  }

  public ScaleSignal next(ScaleSignal latest, Instant now) {
    int hosts = latest.currentHosts();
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
