package dev.queueautoscale.drivers.rq;

import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Growth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Counts a queue's finished jobs. The registry of failed ones lacks attempts that are retried.
 * Workers count everything, but for all their queues together.
 */
final class RqOutcomes {
  private record Tally(long completed, long failed, boolean busy) {
    static final Tally NEW = new Tally(0, 0, false);
  }

  private final String queue;
  private final Growth registry = new Growth();
  private Optional<Map<String, Tally>> tallies = Optional.empty();
  private boolean sharesWorkers;
  private long completed;
  private long failed;

  /** Failures in the registry that their workers may have yet to count, which they do apart. */
  private long ahead;

  RqOutcomes(String queue) {
    this.queue = queue;
  }

  void saw(long inFailedRegistry, List<ScriptReply> workers) {
    Map<String, Tally> now = new HashMap<>();
    for (ScriptReply worker : workers) {
      if (worker.text(4).equals(queue)) {
        String identity = worker.text(0) + " " + worker.number(1) + " " + worker.text(2);
        now.put(
            identity, new Tally(worker.number(5), worker.number(6), worker.text(3).equals("busy")));
      }
    }
    sharesWorkers = now.size() < workers.size();
    Map<String, Tally> before = new HashMap<>(tallies.orElse(now));
    tallies = Optional.of(now);
    long attempts = 0;
    for (Map.Entry<String, Tally> worker : now.entrySet()) {
      Tally last = Objects.requireNonNullElse(before.remove(worker.getKey()), Tally.NEW);
      completed += Math.max(0, worker.getValue().completed - last.completed);
      attempts += Math.max(0, worker.getValue().failed - last.failed);
    }
    // One that has exited finished its job first.
    completed += before.values().stream().filter(Tally::busy).count();
    long shown = Math.max(attempts, ahead + registry.to(inFailedRegistry));
    failed += shown - ahead;
    ahead = Math.min(shown - attempts, now.values().stream().filter(Tally::busy).count());
  }

  OptionalLong completed() {
    return sharesWorkers ? OptionalLong.empty() : OptionalLong.of(completed);
  }

  OptionalLong failed() {
    return OptionalLong.of(failed);
  }
}
