package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerConfig;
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

  private final ManagerConfig config;
  private final Senses senses;
  private final CoordinationStore store;
  private final ControlStore controlStore;
  private final EventSink events;
  private @Nullable LeaderTerm term;

  public Leader(
      ManagerConfig config,
      Senses senses,
      CoordinationStore store,
      ControlStore controlStore,
      EventSink events) {
    this.config = config;
    this.senses = senses;
    this.store = store;
    this.controlStore = controlStore;
    this.events = events;
  }

  /**
   * Leads for one tick.
   *
   * @param peers whom to wait for if the store has been emptied or down
   * @param renewedAt when the lease was renewed, by the store's clock
   * @return the plan, if there is one and the store accepted it
   */
  public Optional<Plan> lead(Lease lease, KnownPeers peers, Instant renewedAt, Instant now) {
    Duration storeAhead = Duration.between(now, renewedAt);
    if (term == null || !term.lease().equals(lease)) {
      term =
          new LeaderTerm(
              lease,
              config,
              new Sizing(new ActiveWorkloads(config.catalog(), events), senses, store),
              new Summarizer(config, senses.watcher()),
              storeAhead);
    } else if (term.storeAhead().minus(storeAhead).abs().compareTo(MOST_DRIFT) > 0) {
      term.setStoreAhead(storeAhead);
    }
    Roster roster = store.roster();
    LeaderTerm.Tick tick = term.tick(roster, controls(roster).at(renewedAt), peers, renewedAt, now);
    if (!store.publish(lease, tick.publication())) {
      return Optional.empty();
    }
    tick.events().forEach(events::accept);
    if (config.cluster().enabled()) {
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
