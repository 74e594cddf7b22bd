package dev.queueautoscale.application.manager;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.time.Clock;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Ticks a manager once a second until it has drained or is replaced. */
@Singleton
public final class ControlLoop {
  public static final Duration TICK = ofSeconds(1);

  /** How often a sleeping loop looks for a new intent. */
  private static final Duration GLANCE = ofMillis(100);

  /** What the operator wants of a running manager. */
  public enum Intent {
    RUN,
    /** Stop the workers, wait for them, and exit. */
    DRAIN,
    /** Exit now, and leave the workers to a successor. */
    HAND_OVER
  }

  private final Manager manager;
  private final Clock clock;
  private volatile Instant tickedAt;

  @Inject
  public ControlLoop(Manager manager, Clock clock) {
    this.manager = manager;
    this.clock = clock;
    this.tickedAt = clock.now();
  }

  /** Runs on the calling thread, and asks for the intent ten times a second. */
  public void run(Supplier<Intent> intents) {
    manager.start();
    Intent intent = intents.get();
    while (intent != Intent.HAND_OVER && !manager.drained()) {
      Instant due = clock.now().plus(TICK);
      if (intent == Intent.DRAIN) {
        manager.drain();
      }
      manager.tick();
      tickedAt = clock.now();

      intent = manager.drained() ? intent : sleepUntil(due, intent, intents);
    }
    manager.stop();
  }

  /** This host's workers as of the last tick. Any thread may ask. */
  public List<WorkerReport> workers() {
    return manager.workers();
  }

  /** How long ago the last tick ended. Any thread may ask. */
  public Duration sinceLastTick() {
    return Duration.between(tickedAt, clock.now());
  }

  private Intent sleepUntil(Instant due, Intent current, Supplier<Intent> intents) {
    Intent intent = intents.get();
    while (intent == current && clock.now().isBefore(due)) {
      clock.sleep(Collections.min(List.of(GLANCE, Duration.between(clock.now(), due))));
      intent = intents.get();
    }
    return intent;
  }
}
