package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.leader.KnownPeers;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Who this manager has seen in the cluster. It announces changes of leader and of members. */
final class PeerTracker {
  /** After a longer silence, the store may have been down for the others too. */
  private static final Duration GAP = ofSeconds(4);

  private final EventSink events;
  private List<String> managerIds = List.of();
  private Optional<String> leaderId = Optional.empty();

  /** A store that was down or emptied forgets its members, though they are still running. */
  private final Set<String> known = new HashSet<>();

  private Instant heardAt = Instant.MIN;
  private Instant connectedAt = Instant.MIN;

  PeerTracker(EventSink events) {
    this.events = events;
  }

  KnownPeers known() {
    return new KnownPeers(Set.copyOf(known), connectedAt);
  }

  void see(HeartbeatReply.Admitted reply, ManagerConfig config, Instant now) {
    ClusterSettings cluster = config.cluster();
    String me = config.me().id();
    connectedAt = now.isAfter(heardAt.plus(GAP)) ? now : connectedAt;
    heardAt = now;
    if (reply.recommendation().isPresent()
        && now.isAfter(connectedAt.plus(cluster.timing().heartbeatTtl()))) {
      known.clear();
    }
    known.addAll(reply.managerIds());
    if (cluster.enabled() && !reply.managerIds().equals(managerIds)) {
      events.accept(
          new Event.ClusterManagerPresenceChanged(
              cluster.clusterId(),
              reply.managerIds(),
              without(reply.managerIds(), managerIds),
              without(managerIds, reply.managerIds()),
              reply.leaderId(),
              me,
              reply.now()));
    }
    if (cluster.enabled() && !reply.leaderId().equals(leaderId)) {
      events.accept(
          new Event.ClusterLeaderChanged(
              cluster.clusterId(), leaderId, reply.leaderId(), me, reply.now()));
    }
    managerIds = reply.managerIds();
    leaderId = reply.leaderId();
  }

  private static List<String> without(List<String> ids, List<String> others) {
    return ids.stream().filter(id -> !others.contains(id)).toList();
  }
}
