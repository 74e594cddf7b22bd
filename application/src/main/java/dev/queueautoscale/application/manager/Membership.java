package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.Heartbeat.Capabilities;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.cluster.StoreStatus;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.fleet.Fleet.Room;
import dev.queueautoscale.application.fleet.FleetReport;
import dev.queueautoscale.application.leader.KnownPeers;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** This manager's place in its cluster: it sends the heartbeats, and keeps what the replies say. */
@Singleton
public final class Membership {
  private final CurrentConfig config;
  private final CoordinationStore store;
  private final StoreStatus status;
  private final Faults faults;
  private final PeerTracker peers;
  private final ExclusiveLeases leases = new ExclusiveLeases();
  private String leadersDigest = "";
  private long sequence;
  private boolean everAdmitted;

  @Inject
  public Membership(
      CurrentConfig config,
      CoordinationStore store,
      StoreStatus status,
      Faults faults,
      EventSink events) {
    this.config = config;
    this.store = store;
    this.status = status;
    this.faults = faults;
    this.peers = new PeerTracker(events);
  }

  /** Sends a heartbeat. Empty if the store could not be used, or refused it. */
  Optional<HeartbeatReply.Admitted> report(
      FleetReport fleet, Room room, boolean leaving, boolean willingToLead, Instant now) {
    leases.releaseAllBut(fleet.exclusive());
    Capabilities own = config.capabilities();
    Heartbeat heartbeat =
        new Heartbeat(
            config.get().me(),
            sequence++,
            leaving,
            willingToLead && !leaving,
            room.capacity(),
            room.load(),
            room.usableCores(),
            fleet.pools(),
            fleet.totalCeiling(),
            fleet.exclusive(),
            own.digest().equals(leadersDigest)
                ? new Capabilities(own.digest(), Optional.empty())
                : own,
            fleet.restart());
    HeartbeatReply reply =
        faults
            .attempt("", "the heartbeat", () -> send(heartbeat))
            .flatMap(sent -> sent)
            .orElse(null);
    if (reply instanceof HeartbeatReply.Admitted admitted) {
      everAdmitted = true;
      peers.see(admitted, config.get(), now);
      leases.renew(admitted, fleet.pools(), config.get().cluster(), now);
      return Optional.of(admitted);
    }
    if (reply instanceof HeartbeatReply.Refused refused) {
      if (!everAdmitted) {
        throw new RefusedException(refused.explain());
      }
      status.failed(refused.explain());
    }
    return Optional.empty();
  }

  private Optional<HeartbeatReply> send(Heartbeat heartbeat) {
    try {
      return Optional.of(store.beat(heartbeat, new Lease(UUID.randomUUID().toString())));
    } catch (StoreException e) {
      status.failed(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** This host's part of the plan that it has just published, or else of the one that stands. */
  Optional<Recommendation> recommendation(
      Optional<HeartbeatReply.Admitted> reply, Optional<Plan> published) {
    Optional<Recommendation> mine =
        published
            .flatMap(plan -> plan.of(config.get().me().id()))
            .or(() -> reply.flatMap(HeartbeatReply.Admitted::recommendation));
    if (reply.isPresent()) {
      leadersDigest = mine.map(Recommendation::runnable).orElse("");
    }
    return mine;
  }

  KnownPeers peers() {
    return peers.known();
  }

  Map<String, Instant> exclusiveLeases() {
    return leases.ends();
  }

  void leave() {
    try {
      store.leave(config.get().me().identity());
    } catch (StoreException e) {
      status.failed(String.valueOf(e.getMessage()));
    }
  }
}
