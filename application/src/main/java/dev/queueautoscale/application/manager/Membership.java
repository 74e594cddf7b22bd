package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * This manager's line to the coordination store. It says once when that is lost, and once when
 * back.
 */
public final class Membership {
  private static final Duration CONTROLS_COPIED_EVERY = ofSeconds(2);

  private final ManagerInfo me;
  private final CoordinationStore store;
  private final ControlStore controls;
  private final Leader leader;
  private final PeerTracker presence;
  private final EventSink events;
  private final StepDown stepDown = new StepDown();
  private Instant controlsDue = Instant.MIN;
  private boolean everAdmitted;
  private boolean lost;

  /** What the cluster has to say to this host. */
  record Word(Optional<Recommendation> recommendation, HeartbeatReply.Admitted answer) {}

  public Membership(
      ClusterSettings cluster,
      ManagerInfo me,
      CoordinationStore store,
      ControlStore controls,
      Leader leader,
      EventSink events) {
    this.me = me;
    this.store = store;
    this.controls = controls;
    this.leader = leader;
    this.presence = new PeerTracker(cluster, me.id(), events);
    this.events = events;
  }

  /** Sends a heartbeat, and leads if that wins the lease. Empty if the store could not be used. */
  Optional<Word> exchange(Heartbeat heartbeat, Instant now) {
    try {
      HeartbeatReply answer = store.beat(heartbeat, new Lease(UUID.randomUUID().toString()));
      if (answer instanceof HeartbeatReply.Refused refused) {
        if (!everAdmitted) {
          throw new RefusedException(refused.explain());
        }
        return lose(refused.explain());
      }
      HeartbeatReply.Admitted admitted = (HeartbeatReply.Admitted) answer;
      everAdmitted = true;
      presence.see(admitted, now);
      return Optional.of(new Word(leadIfDue(admitted, now).or(admitted::recommendation), admitted));
    } catch (StoreException e) {
      return lose(String.valueOf(e.getMessage()));
    }
  }

  boolean standsAside(Instant now) {
    return stepDown.standsAside(now);
  }

  /** This host's part of the plan, if this manager leads and has published one. */
  private Optional<Recommendation> leadIfDue(HeartbeatReply.Admitted admitted, Instant now) {
    boolean amongOthers = admitted.lease().isPresent() && admitted.managerIds().size() > 1;
    try {
      if (admitted.lease().isEmpty() && !now.isBefore(controlsDue)) {
        // Whoever leads next can then put back what an emptied store has lost.
        controls.read();
        controlsDue = now.plus(CONTROLS_COPIED_EVERY);
      }
      Optional<Plan> plan =
          admitted
              .lease()
              .flatMap(lease -> leader.lead(lease, presence.peers(), admitted.now(), now));
      stepDown.note(amongOthers && leader.blind(), now);
      if (lost) {
        lost = false;
        events.accept(new Event.CoordinationRecovered());
      }
      return plan.flatMap(published -> published.of(me.id()));
    } catch (StoreException e) {
      stepDown.note(amongOthers, now);
      lose(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  void leave() {
    try {
      store.leave(me.identity());
    } catch (StoreException e) {
      lose(String.valueOf(e.getMessage()));
    }
  }

  private Optional<Word> lose(String reason) {
    if (!lost) {
      lost = true;
      events.accept(new Event.CoordinationLost(reason));
    }
    return Optional.empty();
  }
}
