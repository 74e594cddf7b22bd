package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.Publication;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.domain.decision.Limit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** One unbroken term as leader: each tick it observes, sizes, shares, places and publishes. */
final class LeaderTerm {
  private final Lease lease;
  private final ClusterSettings cluster;
  private final String runnable;
  private final Sizing sizing;
  private final Planner planner;
  private final Summarizer summarizer;

  /** Histories pass between leaders, so they are timed by the store's clock and no host's. */
  private Duration storeAhead;

  private Settling settling;
  private boolean planned = true;
  private boolean takingTurns;
  private long sequence;

  /** What to publish, and the events to send if the store accepts it. */
  record Tick(Publication publication, List<Event> events) {}

  LeaderTerm(
      Lease lease,
      ManagerConfig config,
      Sizing sizing,
      Summarizer summarizer,
      Duration storeAhead) {
    this.lease = lease;
    this.cluster = config.cluster();
    this.runnable = config.catalog().runnable().digest();
    this.sizing = sizing;
    this.planner = new Planner(cluster.totalCeiling());
    this.summarizer = summarizer;
    this.storeAhead = storeAhead;
    this.settling = new Settling(Instant.MIN, Set.of(), cluster);
  }

  Lease lease() {
    return lease;
  }

  Duration storeAhead() {
    return storeAhead;
  }

  void setStoreAhead(Duration measured) {
    storeAhead = measured;
  }

  Tick tick(Roster roster, Controls controls, KnownPeers peers, Instant renewedAt, Instant now) {
    watchForLoss(roster, peers, now);
    boolean frozen = settling.frozen(roster, now);
    ClusterSnapshot standing = new ClusterSnapshot(roster, runnable, settling.keepsWorkers(now));
    List<Sized> sized =
        sizing.size(standing, now, now.plus(storeAhead)).stream()
            .map(each -> Overrides.apply(cautious(each, now), controls, standing))
            .toList();

    List<Event> events = new ArrayList<>();
    Optional<Plan> plan = Optional.empty();
    if (frozen) {
      sized =
          sized.stream().map(each -> each.limitedBy(new Limit.Settling(each.before()))).toList();
    } else {
      Planner.Outcome outcome =
          planner.plan(sized, standing, settling.keepsWorkers(now), now.plus(storeAhead));
      plan =
          Optional.of(
              new Grants(sized, standing, outcome.assignment())
                  .plan(cluster.totalCeiling(), runnable, controls.restart()));
      Map<String, Integer> granted = outcome.assignment().totals();
      sized =
          sized.stream()
              .map(each -> each.limitedBy(new Limit.Capacity(granted.getOrDefault(each.name(), 0))))
              .toList();
      if (takingTurns != outcome.takingTurns()) {
        takingTurns = outcome.takingTurns();
        events.add(new Event.CapacityShortfallChanged(takingTurns, outcome.capacity()));
      }
    }

    List<Judged> judged = sized.stream().map(sizing::judge).toList();
    judged.forEach(each -> events.addAll(each.events()));
    ClusterSummary summary =
        summarizer.summarize(
            judged,
            standing,
            controls,
            new Summarizer.Moment(
                takingTurns,
                frozen ? OptionalInt.of(settling.awaited().size()) : OptionalInt.empty(),
                renewedAt,
                now));
    return new Tick(
        new Publication(sequence++, plan, summary, sizing.dueCheckpoints(judged, now)), events);
  }

  private Sized cautious(Sized each, Instant now) {
    int kept = Math.min(each.before(), each.bounds().max());
    return settling.keepsWorkers(now) && each.decision().target() < kept
        ? each.limitedBy(new Limit.Settling(kept))
        : each;
  }

  private void watchForLoss(Roster roster, KnownPeers peers, Instant now) {
    Instant since =
        planned && roster.plan().isEmpty() && !settling.frozen(roster, now)
            ? now
            : peers.connectedAt();
    if (since.isAfter(settling.since())) {
      Set<String> awaited = new HashSet<>(peers.managerIds());
      roster.plan().ifPresent(plan -> awaited.addAll(plan.recommendations().keySet()));
      settling = new Settling(since, awaited, cluster);
    }
    planned = roster.plan().isPresent();
  }
}
