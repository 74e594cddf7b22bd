package dev.queueautoscale.drivers.celery;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Looks for proof that a queue's tasks are acknowledged as they start, and so are not among the
 * held ones while they run. The broker doesn't tell.
 */
final class EarlyAcks {
  /** Longer than two heartbeats, by which the workers' counts lag the broker's. */
  private static final Duration LAG = ofSeconds(5);

  /** Some of an app's tasks may be acknowledged late and others early. */
  private static final Duration PROOF_STANDS = ofMinutes(10);

  /**
   * The {@code vanished} tasks have left the lists since the queue was last quiet, and are not
   * held.
   */
  private record Moment(Instant at, long held, long vanished) {}

  private final Deque<Moment> recent = new ArrayDeque<>();
  private Instant activeAt = Instant.MIN;
  private long departed;
  private long endedWhenQuiet;
  private Optional<Instant> provedAt = Optional.empty();

  /** Of the {@code held} tasks of the whole pool, {@code own} are this queue's. */
  void saw(long left, long own, long held, NodeCounts.Pool pool, Instant now) {
    departed += left;
    if (left > 0 || held > 0 || pool.active > 0) {
      activeAt = now;
    } else if (now.isAfter(activeAt.plus(LAG))) {
      departed = 0;
      endedWhenQuiet = pool.ended;

      provedAt = provedAt.filter(at -> at.plus(PROOF_STANDS).isAfter(now));
    }
    recent.add(new Moment(now, held, departed - own));
    Optional<Moment> beforeLag = Optional.empty();
    while (!recent.element().at.plus(LAG).isAfter(now)) {
      beforeLag = Optional.of(recent.remove());
    }
    boolean runsUnheld =
        beforeLag.isPresent() && recent.stream().allMatch(moment -> moment.held < pool.steady);
    // One read proves nothing, since a task is nowhere for a moment between its pop and its
    // holding.
    Predicate<Moment> unfinished = moment -> moment.vanished > pool.ended - endedWhenQuiet;
    boolean vanishedUnfinished =
        pool.active > 0
            && beforeLag.filter(unfinished).isPresent()
            && recent.stream().allMatch(unfinished);
    if (runsUnheld || vanishedUnfinished) {
      provedAt = Optional.of(now);
    }
  }

  boolean proved() {
    return provedAt.isPresent();
  }
}
