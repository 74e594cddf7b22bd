package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.cluster.Answer;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.Introduction;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.plan.Recommendation;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * This manager's line to the coordination store. It says once when that is lost, and once when
 * back.
 */
public final class Membership {
  private final Introduction me;
  private final CoordinationStore store;
  private final Leader leader;
  private final Presence presence;
  private final EventSink events;
  private boolean everAdmitted;
  private boolean lost;

  /** What the cluster has to say to this host. */
  record Word(Optional<Recommendation> recommendation, Answer.Admitted answer) {}

  public Membership(
      ClusterSettings cluster,
      Introduction me,
      CoordinationStore store,
      Leader leader,
      EventSink events) {
    this.me = me;
    this.store = store;
    this.leader = leader;
    this.presence = new Presence(cluster, me.id(), events);
    this.events = events;
  }

  Introduction introduction() {
    return me;
  }

  /** Sends a heartbeat, and leads if that wins the lease. Empty if the store could not be used. */
  Optional<Word> exchange(Heartbeat heartbeat, Instant now) {
    try {
      Answer answer = store.beat(heartbeat, new Lease(UUID.randomUUID().toString()));
      if (answer instanceof Answer.Refused refused) {
        if (!everAdmitted) {
          throw new RefusedException(explain(refused));
        }
        return lose(explain(refused));
      }
      Answer.Admitted admitted = (Answer.Admitted) answer;
      everAdmitted = true;
      presence.see(admitted);
      Optional<Recommendation> own =
          admitted
              .lease()
              .flatMap(lease -> leader.lead(lease, presence.known(), admitted.now(), now))
              .flatMap(plan -> plan.of(me.id()));
      if (lost) {
        lost = false;
        events.accept(new Event.CoordinationRecovered());
      }
      return Optional.of(new Word(own.or(admitted::recommendation), admitted));
    } catch (StoreException e) {
      return lose(String.valueOf(e.getMessage()));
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

  private static String explain(Answer.Refused refused) {
    return switch (refused.why()) {
      case ID_TAKEN ->
          "another host has the manager id '"
              + refused.otherId()
              + "'; give each its own QUEUE_AUTOSCALE_MANAGER_ID, or leave it unset";
      case SUPERSEDED ->
          "a later manager has the id '"
              + refused.otherId()
              + "'; if state_dir was copied from another host, delete the copy";
      case OTHER_STORES ->
          "manager '"
              + refused.otherId()
              + "' of the same app reads its queues from elsewhere; give another environment its own app name or cluster.redis_url, and within one use the same connection URLs on every host";
    };
  }
}
