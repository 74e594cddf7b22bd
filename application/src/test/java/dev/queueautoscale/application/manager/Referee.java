package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.Publication;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Watches the store's traffic, and knows for itself which lease is current. */
final class Referee implements CoordinationStore {
  private final TestClock clock;
  private final boolean fenced;
  private CoordinationStore store;
  private Optional<Lease> current = Optional.empty();
  private Instant until = Instant.MIN;
  private long lastAccepted = -1;
  private long unfencedSequence;

  /** Unless {@code fenced}, any write is passed on under the current lease: the check is gone. */
  Referee(TestClock clock, boolean fenced) {
    this.clock = clock;
    this.fenced = fenced;
  }

  CoordinationStore over(CoordinationStore data) {
    if (data != store) {
      current = Optional.empty();
      store = data;
    }
    return this;
  }

  @Override
  public HeartbeatReply beat(Heartbeat heartbeat, Lease offered) {
    HeartbeatReply answer = store.beat(heartbeat, offered);
    if (answer instanceof HeartbeatReply.Admitted admitted && admitted.lease().isPresent()) {
      lastAccepted = admitted.lease().equals(current) ? lastAccepted : -1;
      current = admitted.lease();
      until = clock.now().plus(ClusterTiming.DEFAULT.lease());
    }
    return answer;
  }

  @Override
  public boolean publish(Lease lease, Publication publication) {
    boolean accepted =
        fenced
            ? store.publish(lease, publication)
            : store.publish(
                current.orElse(lease),
                new Publication(
                    unfencedSequence++,
                    publication.plan(),
                    publication.summary(),
                    publication.checkpoints()));
    if (accepted && (!current.equals(Optional.of(lease)) || !clock.now().isBefore(until))) {
      throw new AssertionError("a stale plan was accepted from a former leader");
    }
    if (accepted && fenced && publication.sequence() <= lastAccepted) {
      throw new AssertionError("a stale plan was accepted over a later one");
    }
    lastAccepted = accepted ? publication.sequence() : lastAccepted;
    return accepted;
  }

  @Override
  public Roster roster() {
    return store.roster();
  }

  @Override
  public Map<String, Checkpoint> checkpoints(List<String> workloads) {
    return store.checkpoints(workloads);
  }

  @Override
  public Optional<ClusterSummary> summary() {
    return store.summary();
  }

  @Override
  public Instant now() {
    return store.now();
  }

  @Override
  public void leave(ManagerIdentity identity) {
    store.leave(identity);
  }

  @Override
  public void close() {}
}
