package dev.queueautoscale.application.alert;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Turns the summary into alerts. It compares states and not events, so a trouble that outlasts a
 * cooldown or a leader is neither lost nor told twice. Only the leader sends alerts.
 */
public final class Alerter {
  /** One failed read should wake nobody, nor should hosts that reload a moment apart. */
  private static final Duration PATIENCE = ofSeconds(5);

  private static final Set<Alert.Kind> PASSING =
      Set.of(Alert.Kind.BLIND_SOURCE, Alert.Kind.UNSERVED, Alert.Kind.FLEET);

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
          && now.isAfter(reachedAt.plus(PATIENCE))
          && now.isAfter(cutOffQuietUntil)) {
        var cutOff =
            new Alert.Subject("", "the leader is cut off from the cluster: " + e.getMessage());
        out.accept(
            new Alert(lastLed.get().clusterId(), Alert.Kind.BLIND_SOURCE, now, List.of(cutOff)));
        cutOffQuietUntil = now.plus(cooldown);
        lastLed = Optional.empty();
      }
    }
  }

  private void compare(
      ClusterSummary summary, Instant now, Duration cooldown, Consumer<Alert> out) {
    Set<String> open = ledger.open();
    Set<String> over = new HashSet<>(open);
    Map<String, AlertCondition> fresh = new HashMap<>();
    Map<String, Instant> before = since;
    since = new HashMap<>();
    for (AlertCondition condition : AlertCondition.in(summary)) {
      Instant began = before.getOrDefault(condition.key(), now);
      since.put(condition.key(), began);
      boolean brief = PASSING.contains(condition.kind()) && now.isBefore(began.plus(PATIENCE));
      if (!over.remove(condition.key()) && !brief) {
        fresh.put(condition.key(), condition);
      }
    }
    Map<String, String> recovered = new HashMap<>();
    for (WorkloadSummary each : summary.workloads()) {
      String breach = AlertCondition.key(Alert.Kind.BREACH, each.name());
      if (each.slaState() == SlaState.OK) {
        recovered.put(breach, each.name());
      } else {
        // A breach is not over just because the queue can't be read, or has been paused.
        over.remove(breach);
      }
    }
    fresh.keySet().retainAll(fresh.isEmpty() ? Set.of() : ledger.raise(fresh.keySet(), cooldown));
    recovered.keySet().retainAll(over.isEmpty() ? over : ledger.clear(over));

    List<AlertCondition> news = new ArrayList<>(fresh.values());
    for (String name : recovered.values()) {
      news.add(new AlertCondition(Alert.Kind.RECOVERY, name, "waits are back within the SLA"));
    }
    news.sort(Comparator.comparing(AlertCondition::key));
    Map<Alert.Kind, List<Alert.Subject>> byKind = new TreeMap<>();
    news.forEach(
        each -> byKind.computeIfAbsent(each.kind(), kind -> new ArrayList<>()).add(each.subject()));
    byKind.forEach(
        (kind, subjects) ->
            out.accept(new Alert(summary.clusterId(), kind, summary.generatedAt(), subjects)));
  }
}
