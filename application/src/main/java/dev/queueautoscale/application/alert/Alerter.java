package dev.queueautoscale.application.alert;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.domain.decision.SlaState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Turns the summary into alerts. It compares states and not events, so a trouble that outlasts a
 * cooldown or a leader is neither lost nor told twice. Only the leader's does anything.
 */
public final class Alerter {
  /** One failed read should wake nobody. */
  private static final Duration BLIND_PATIENCE = ofSeconds(5);

  private final String managerId;
  private final ClusterApi api;
  private final AlertLedger ledger;

  private Map<String, Instant> since = Map.of();
  private Optional<ClusterSummary> lastLed = Optional.empty();
  private Instant reachedAt = Instant.MIN;
  private Instant cutOffQuietUntil = Instant.MIN;

  public Alerter(String managerId, ClusterApi api, AlertLedger ledger) {
    this.managerId = managerId;
    this.api = api;
    this.ledger = ledger;
  }

  /** The cooldown and the receiver come with each look, since a reload may change them. */
  public synchronized void look(Instant now, Duration cooldown, Consumer<Alert> out) {
    try {
      lastLed = api.cluster().filter(summary -> summary.leaderId().equals(managerId));
      lastLed.ifPresent(summary -> compare(summary, now, cooldown, out));
      reachedAt = now;
    } catch (StoreException e) {
      // With the store gone there is no leader and no ledger, so the last leader speaks for all.
      if (lastLed.isPresent()
          && now.isAfter(reachedAt.plus(BLIND_PATIENCE))
          && now.isAfter(cutOffQuietUntil)) {
        out.accept(
            new Alert(
                lastLed.get().clusterId(),
                Alert.Kind.BLIND_SOURCE,
                now,
                List.of(
                    new Alert.Subject(
                        "", "the leader is cut off from the cluster: " + e.getMessage()))));
        cutOffQuietUntil = now.plus(cooldown);
        lastLed = Optional.empty();
      }
    }
  }

  private void compare(
      ClusterSummary summary, Instant now, Duration cooldown, Consumer<Alert> out) {
    Map<String, AlertCondition> troubles =
        AlertCondition.in(summary).stream()
            .collect(Collectors.toMap(AlertCondition::key, trouble -> trouble));
    since =
        troubles.keySet().stream()
            .collect(Collectors.toMap(key -> key, key -> since.getOrDefault(key, now)));
    Set<String> open = ledger.open();
    Set<String> fresh =
        troubles.values().stream()
            .filter(
                trouble ->
                    trouble.kind() != Alert.Kind.BLIND_SOURCE
                        || !now.isBefore(
                            since.getOrDefault(trouble.key(), now).plus(BLIND_PATIENCE)))
            .map(AlertCondition::key)
            .filter(key -> !open.contains(key))
            .collect(Collectors.toSet());
    Set<String> over = new HashSet<>(open);
    over.removeAll(troubles.keySet());
    // A breach is not over just because the queue can't be read, or has been paused.
    summary.workloads().stream()
        .filter(each -> each.slaState() != SlaState.OK)
        .forEach(each -> over.remove(AlertCondition.key(Alert.Kind.BREACH, each.name())));

    List<AlertCondition> news = new ArrayList<>();
    (fresh.isEmpty() ? fresh : ledger.raise(fresh, cooldown))
        .forEach(key -> news.add(requireNonNull(troubles.get(key))));
    Set<String> cleared = over.isEmpty() ? over : ledger.clear(over);
    summary.workloads().stream()
        .filter(each -> cleared.contains(AlertCondition.key(Alert.Kind.BREACH, each.name())))
        .forEach(
            each ->
                news.add(
                    new AlertCondition(
                        Alert.Kind.RECOVERY,
                        new Alert.Subject(each.name(), "waits are back within the SLA"))));
    news.stream()
        .sorted(Comparator.comparing(AlertCondition::key))
        .collect(
            Collectors.groupingBy(
                AlertCondition::kind,
                TreeMap::new,
                Collectors.mapping(AlertCondition::subject, Collectors.toList())))
        .forEach(
            (kind, subjects) ->
                out.accept(new Alert(summary.clusterId(), kind, summary.generatedAt(), subjects)));
  }
}
