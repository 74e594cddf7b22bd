package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.plan.Recommendation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The store's answer to a heartbeat. */
public sealed interface HeartbeatReply {
  /**
   * The manager is a member.
   *
   * @param now the store's time
   * @param founded when the store first heard of this app, which changes if it loses its data
   * @param managerIds sorted
   * @param lease present if this manager leads
   * @param exclusive the exclusive workloads whose lease it now holds
   */
  record Admitted(
      Instant now,
      Instant founded,
      List<String> managerIds,
      Optional<String> leaderId,
      Optional<Lease> lease,
      Optional<Recommendation> recommendation,
      Set<String> exclusive)
      implements HeartbeatReply {}

  /** It is not, because of the member named {@code otherId}. */
  record Refused(Refusal why, String otherId) implements HeartbeatReply {
    /** What is wrong, and how to mend it. */
    public String explain() {
      String text =
          switch (why) {
            case ID_TAKEN ->
                "another host has the manager id '%s'; give each its own QUEUE_AUTOSCALE_MANAGER_ID, or leave it unset";
            case SUPERSEDED ->
                "a later manager has the id '%s'; if state_dir was copied from another host, delete the copy";
            case OTHER_STORES ->
                "manager '%s' of the same app reads its queues from elsewhere; give another environment its own app name or cluster.redis_url, and within one use the same connection URLs on every host";
          };
      return text.formatted(otherId);
    }
  }

  /** Why a heartbeat can be refused. */
  enum Refusal {
    /** A manager with another host lock has this id. */
    ID_TAKEN,
    /** A later heartbeat from a holder of this host lock has been stored. */
    SUPERSEDED,
    /** A member's connections point elsewhere. */
    OTHER_STORES
  }
}
