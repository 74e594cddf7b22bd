package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Member;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The caution of a leader that found no plan. The store may have been emptied under running hosts,
 * and until they have all reported again, the counts are too low to act on.
 *
 * @param awaited the managers that this one knew of before
 */
record Settling(Instant since, Set<String> awaited, ClusterSettings cluster) {
  /** Long enough for running managers that this one never met to reconnect. */
  private static final Duration REJOIN = ofSeconds(3);

  /** Whether to publish no plan, which makes every host hold. */
  boolean frozen(Standing standing, Instant now) {
    return (cluster.enabled() && within(REJOIN, now))
        || (keepsWorkers(now) && anyMissing(standing));
  }

  boolean keepsWorkers(Instant now) {
    return within(cluster.timing().heartbeatTtl(), now);
  }

  private boolean anyMissing(Standing standing) {
    return !standing.members().stream()
        .map(Member::id)
        .collect(Collectors.toSet())
        .containsAll(awaited);
  }

  private boolean within(Duration span, Instant now) {
    return now.isBefore(since.plus(span));
  }
}
