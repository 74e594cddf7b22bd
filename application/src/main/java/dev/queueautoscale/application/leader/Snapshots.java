package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.plan.Restart;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the snapshot that each of a term's ticks starts from. */
final class Snapshots {
  /**
   * Past this, the store's clock has been set or this host has slept, and the offset is taken anew.
   */
  private static final Duration MOST_DRIFT = ofSeconds(10);

  private final CurrentConfig config;
  private final CoordinationStore store;
  private final ControlStore controlStore;
  private @Nullable Duration storeAhead;
  private SettlingPeriod settling;
  private boolean planned = true;

  Snapshots(CurrentConfig config, CoordinationStore store, ControlStore controlStore) {
    this.config = config;
    this.store = store;
    this.controlStore = controlStore;
    this.settling = new SettlingPeriod(Instant.MIN, Set.of(), config.get().cluster());
  }

  ClusterSnapshot take(KnownPeers peers, Instant storeTime, Instant now) {
    Duration ahead = Duration.between(now, storeTime);
    if (storeAhead == null || storeAhead.minus(ahead).abs().compareTo(MOST_DRIFT) > 0) {
      storeAhead = ahead;
    }
    Roster roster = store.roster();
    Controls controls = controls(roster).at(storeTime);
    watchForLoss(roster, peers, now);
    return new ClusterSnapshot(
        config.get(),
        roster,
        new Pools(roster, config.capabilities().digest(), settling.keepsWorkers(now)),
        controls,
        settling.keepsWorkers(now),
        settling.frozen(roster, now)
            ? OptionalInt.of(settling.awaited().size())
            : OptionalInt.empty(),
        now,
        storeTime,
        now.plus(storeAhead));
  }

  /** A halt is kept with the order, so that it reaches every host and outlives any manager. */
  private Controls controls(Roster roster) {
    Controls controls = controlStore.read().orElse(Controls.NONE);
    String restart = controls.restart().id();
    Set<String> halted = new HashSet<>();
    for (Member member : roster.members()) {
      if (member.heartbeat().restart().equals(restart)) {
        halted.addAll(member.heartbeat().poolsIn(Restart.State.HALTED));
      }
    }
    return controls.restart().halted().containsAll(halted)
        ? controls
        : controlStore.update((current, now) -> current.halting(restart, halted));
  }

  private void watchForLoss(Roster roster, KnownPeers peers, Instant now) {
    boolean planLost = planned && roster.plan().isEmpty() && !settling.frozen(roster, now);
    Instant since = planLost ? now : peers.connectedAt();
    if (since.isAfter(settling.since())) {
      Set<String> awaited = new HashSet<>(peers.managerIds());
      awaited.addAll(roster.recommendations().keySet());
      settling = new SettlingPeriod(since, awaited, config.get().cluster());
    }
    planned = roster.plan().isPresent();
  }
}
