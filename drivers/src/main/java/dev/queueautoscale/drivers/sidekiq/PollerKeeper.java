package dev.queueautoscale.drivers.sidekiq;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.redis.source.ReadContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses the queue that keeps a worker for the sake of all: any one process releases the scheduled
 * and periodic jobs of every queue.
 */
final class PollerKeeper {
  /** Longer than a boot, so that a choice has time to work. */
  private static final Duration TURN = ofMinutes(2);

  private String keeper = "";
  private Instant since = Instant.MIN;

  String choose(List<String> queues, List<SidekiqProcess> processes, ReadContext context) {
    int place = queues.indexOf(keeper);
    if (queues.isEmpty() || (place >= 0 && context.now().isBefore(since.plus(TURN)))) {
      return keeper;
    }
    since = context.now();
    Set<String> ours = Set.copyOf(queues);
    boolean served = false;
    for (SidekiqProcess process : processes) {
      Optional<String> other = process.queues().stream().filter(ours::contains).findFirst();
      boolean lasting =
          process
              .status()
              .readyAt()
              .filter(at -> at.plus(TURN).isBefore(context.wallTime()))
              .isPresent();
      if (!process.quiet() && process.queues().contains(keeper)) {
        served = true;
      } else if (!process.quiet() && other.isPresent() && (lasting || place < 0)) {
        // A pool that has a worker anyway saves one.
        keeper = other.get();
        return keeper;
      }
    }
    if (!served || place < 0) {
      // This one may be paused, or unable to start.
      keeper = queues.get((place + 1) % queues.size());
    }
    return keeper;
  }
}
