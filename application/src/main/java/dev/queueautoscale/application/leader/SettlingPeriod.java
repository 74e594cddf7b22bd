package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Roster;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The caution of a leader that found no plan, or has itself only just reached the store. The store
 * may have been emptied or down under running hosts, and until they have all reported again, the
 * counts are too low to act on.
 *
 * @param awaited the managers that were there before
 */
record SettlingPeriod(Instant since, Set<String> awaited, ClusterSettings cluster) {
  /** Long enough for running managers that this one never met to reconnect. */
  private static final Duration REJOIN = ofSeconds(3);

  /** Whether to publish no plan, which makes every host hold. */
  boolean frozen(Roster roster, Instant now) {
    boolean anyMissing =
        !roster.members().stream().map(Member::id).collect(Collectors.toSet()).containsAll(awaited);
    return cluster.enabled()
        && ((roster.plan().isEmpty() && within(REJOIN, now)) || (anyMissing && keepsWorkers(now)));
  }

  boolean keepsWorkers(Instant now) {
    return within(cluster.timing().heartbeatTtl(), now);
  }

  private boolean within(Duration span, Instant now) {
    return now.isBefore(since.plus(span));
  }
}
