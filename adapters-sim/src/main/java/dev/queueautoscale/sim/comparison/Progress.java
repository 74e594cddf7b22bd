package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** Says every few seconds how far a long simulation has come, and nothing during a short one. */
public final class Progress {
  private static final Duration EVERY = ofSeconds(3);

  private final Consumer<String> out;
  private final Clock clock;
  private Instant due;

  public Progress(Consumer<String> out, Clock clock) {
    this.out = out;
    this.clock = clock;
    this.due = clock.now().plus(EVERY);
  }

  public void at(String run, double share) {
    if (!clock.now().isBefore(due)) {
      due = clock.now().plus(EVERY);
      out.accept(run + ": " + Math.round(100 * share) + "%");
    }
  }
}
