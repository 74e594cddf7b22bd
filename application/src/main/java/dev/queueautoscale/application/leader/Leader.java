package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.cluster.StoreStatus;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.KillOrder;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Leads while this manager holds the lease, in one {@link LeaderTerm} for each time that it wins
 * it.
 */
@Singleton
public final class Leader {
  private static final Duration CONTROLS_COPIED_EVERY = ofSeconds(2);

  private final Provider<LeaderTerm> terms;
  private final Observer observer;
  private final ControlStore controls;
  private final StoreStatus status;
  private final Faults faults;
  private final StepDown stepDown = new StepDown();
  private Optional<Lease> lease = Optional.empty();
  private @Nullable LeaderTerm term;
  private Instant controlsDue = Instant.MIN;
  private List<KillOrder> kills = List.of();

  @Inject
  public Leader(
      Provider<LeaderTerm> terms,
      Observer observer,
      ControlStore controls,
      StoreStatus status,
      Faults faults) {
    this.terms = terms;
    this.observer = observer;
    this.controls = controls;
    this.status = status;
    this.faults = faults;
  }

  /** False for a moment after it has stepped down. */
  public boolean willing(Instant now) {
    return !stepDown.justNow(now);
  }

  /** The orders to kill that were in force when the controls were read, once for each reading. */
  public List<KillOrder> newKillOrders() {
    List<KillOrder> read = kills;
    kills = List.of();
    return read;
  }

  /** For a manager that has left the leading to others: what its own sources say of its pools. */
  public Recommendation withOwnReading(
      Recommendation recommendation, ManagerConfig config, Instant now) {
    return faults
        .attempt(
            "", "reading the queues", () -> observer.withOwnReading(recommendation, config, now))
        .orElse(recommendation);
  }

  /** Leads for one tick if the reply grants the lease, and returns any plan that it published. */
  public Optional<Plan> lead(
      Optional<HeartbeatReply.Admitted> reply, KnownPeers peers, Instant now) {
    if (reply.isEmpty()) {
      return Optional.empty();
    }
    if (!lease.equals(reply.get().lease())) {
      lease = reply.get().lease();
      term = lease.isPresent() ? terms.get() : null;
    }
    boolean amongOthers = lease.isPresent() && reply.get().managerIds().size() > 1;
    Optional<Optional<Plan>> outcome =
        faults.attempt("", "leading", () -> tick(reply.get(), amongOthers, peers, now));
    if (outcome.isEmpty() && term != null) {
      stepDown.note(amongOthers, now);
      term.forgetSizing();
    }
    return outcome.flatMap(plan -> plan);
  }

  private Optional<Plan> tick(
      HeartbeatReply.Admitted reply, boolean amongOthers, KnownPeers peers, Instant now) {
    try {
      Optional<Plan> plan = Optional.empty();
      if (term != null) {
        plan = term.tick(lease.orElseThrow(), peers, reply.now(), now);
      }
      if (!now.isBefore(controlsDue)) {
        // With a copy, any manager can put back the controls that an emptied store has lost.
        kills = controls.read().map(read -> read.at(reply.now()).kills()).orElse(List.of());
        controlsDue = now.plus(CONTROLS_COPIED_EVERY);
      }
      stepDown.note(amongOthers && observer.whollyBlind(), now);
      status.worked();
      return plan;
    } catch (StoreException e) {
      stepDown.note(amongOthers, now);
      status.failed(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }
}
