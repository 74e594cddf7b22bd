package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.Charter;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.RestartState;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a manager does while it holds the lease. */
public final class Leader {
  /**
   * Past this, the store's clock has been set or this host has slept, and the offset is taken anew.
   */
  private static final Duration MOST_DRIFT = ofSeconds(10);

  private final Charter charter;
  private final Senses senses;
  private final CoordinationStore store;
  private final ControlStore controlStore;
  private final EventSink events;
  private @Nullable Reign reign;

  public Leader(
      Charter charter,
      Senses senses,
      CoordinationStore store,
      ControlStore controlStore,
      EventSink events) {
    this.charter = charter;
    this.senses = senses;
    this.store = store;
    this.controlStore = controlStore;
    this.events = events;
  }

  /**
   * Leads for one tick.
   *
   * @param acquaintance whom to wait for if the store has been emptied or down
   * @param renewedAt when the lease was renewed, by the store's clock
   * @return the plan, if there is one and the store accepted it
   */
  public Optional<Plan> lead(
      Lease lease, Acquaintance acquaintance, Instant renewedAt, Instant now) {
    Duration storeAhead = Duration.between(now, renewedAt);
    if (reign == null || !reign.lease().equals(lease)) {
      reign =
          new Reign(
              lease,
              charter,
              new Sizing(new Lineup(charter.catalog(), events), senses, store),
              new Summarizer(charter, senses.watcher()),
              storeAhead);
    } else if (reign.storeAhead().minus(storeAhead).abs().compareTo(MOST_DRIFT) > 0) {
      reign.setStoreAhead(storeAhead);
    }
    Roster roster = store.roster();
    Reign.Tick tick =
        reign.tick(roster, controls(roster).at(renewedAt), acquaintance, renewedAt, now);
    if (!store.publish(lease, tick.publication())) {
      return Optional.empty();
    }
    tick.events().forEach(events::accept);
    if (charter.cluster().enabled()) {
      announce(tick.publication().summary());
    }
    return tick.publication().plan();
  }

  /** A halt is kept with the order, so that it reaches every host and outlives any manager. */
  private Controls controls(Roster roster) {
    Controls controls = controlStore.read().orElse(Controls.NONE);
    String restart = controls.restart().id();
    Set<String> halted =
        roster.members().stream()
            .map(Member::heartbeat)
            .filter(beat -> beat.restart().equals(restart))
            .flatMap(
                beat ->
                    beat.pools().keySet().stream()
                        .filter(name -> beat.pool(name).restart() == RestartState.HALTED))
            .collect(Collectors.toSet());
    return controls.restart().halted().containsAll(halted)
        ? controls
        : controlStore.update((current, now) -> current.halting(restart, halted));
  }

  /** Whether no queue could be read in the last tick that this manager led. */
  public boolean blind() {
    return senses.watcher().whollyBlind();
  }

  private void announce(ClusterSummary summary) {
    ScaleSignal signal = summary.scaleSignal();
    events.accept(
        new Event.ClusterSummaryPublished(
            summary.clusterId(), summary.leaderId(), summary, summary.generatedAt()));
    events.accept(
        new Event.ClusterScalingSignalUpdated(
            summary.clusterId(),
            summary.leaderId(),
            signal.currentHosts(),
            signal.recommendedHosts(),
            summary.totalWorkerCapacity(),
            summary.requiredWorkers(),
            signal.action(),
            signal.reason()));
  }
}
