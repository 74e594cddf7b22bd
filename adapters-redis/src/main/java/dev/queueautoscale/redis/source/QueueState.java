package dev.queueautoscale.redis.source;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a source carries from one read of a queue to the next. */
public final class QueueState {
  private final Map<Integer, ListFollower> lists = new HashMap<>();
  private Map<String, Duration> earlierWaits = Map.of();
  private Optional<Instant> abandonedSince = Optional.empty();
  Instant usedAt = Instant.MIN;

  /** A queue may be made of several lists. */
  public ListFollower list(int index) {
    return lists.computeIfAbsent(index, key -> new ListFollower());
  }

  /** For how long there have been abandoned jobs, which have no stamp of their own. */
  public Duration abandonedFor(boolean any, Instant now) {
    abandonedSince = any ? abandonedSince.or(() -> Optional.of(now)) : Optional.empty();
    return Duration.between(abandonedSince.orElse(now), now);
  }

  /** How long each of the jobs that workers hold had waited before, given that of any new one. */
  public Map<String, Duration> earlierWaits(Set<String> held, Duration ofNew) {
    earlierWaits =
        held.stream()
            .collect(Collectors.toMap(id -> id, id -> earlierWaits.getOrDefault(id, ofNew)));
    return earlierWaits;
  }
}
