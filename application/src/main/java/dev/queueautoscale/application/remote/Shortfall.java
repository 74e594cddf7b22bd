package dev.queueautoscale.application.remote;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.platform.FleetState;
import java.time.Duration;
import java.time.Instant;

/** Notices a platform that creates no further workers, and does not say why. */
final class Shortfall {
  private static final Duration PATIENCE = ofMinutes(1);

  private Instant since = Instant.MAX;
  private int started = -1;

  /** A platform may wait for one worker to boot or end before it creates the next. */
  void see(FleetState state, Instant now) {
    boolean unexplained =
        state.started() < state.size()
            && state.draining() == 0
            && state.ready().orElse(0) == state.started();
    if (!unexplained) {
      since = Instant.MAX;
    } else if (since.equals(Instant.MAX) || state.started() != started) {
      since = now;
    }
    started = state.started();
  }

  boolean lasts(Instant now) {
    return !now.minus(PATIENCE).isBefore(since);
  }
}
