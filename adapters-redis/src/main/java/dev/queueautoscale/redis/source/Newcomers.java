package dev.queueautoscale.redis.source;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Knows of a queue that one round of discovery lacked, and the next found, that its jobs are new.
 */
final class Newcomers {
  private static final int MOST_QUEUES = 20_000;

  private final Map<String, Instant> emptyAt = new HashMap<>();
  private Set<String> lastRound = Set.of();
  private Set<String> thisRound = new HashSet<>();
  private Optional<Instant> lastBegan = Optional.empty();
  private Optional<Instant> thisBegan = Optional.empty();
  private boolean whole = true;

  void step(Set<String> found, boolean cameRound, Instant now) {
    thisBegan = thisBegan.or(() -> Optional.of(now));
    whole &= thisRound.size() < MOST_QUEUES;
    for (String queue : whole ? found : Set.<String>of()) {
      if (thisRound.add(queue) && !lastRound.contains(queue)) {
        lastBegan.ifPresent(at -> emptyAt.put(queue, at));
      }
    }
    if (cameRound) {
      emptyAt.keySet().retainAll(thisRound);
      lastRound = thisRound;
      lastBegan = whole ? thisBegan : Optional.empty();
      thisRound = new HashSet<>();
      thisBegan = Optional.empty();
      whole = true;
    }
  }

  Optional<Instant> emptyAt(String queue) {
    return Optional.ofNullable(emptyAt.get(queue));
  }
}
