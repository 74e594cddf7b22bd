package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where the managers of one app meet. Each method is one atomic step, timed by the store's own
 * clock, and may throw {@link StoreException}.
 */
public interface CoordinationStore extends AutoCloseable {
  /**
   * Stores a heartbeat and settles its sender's leases. It takes a free lease as {@code offered},
   * renews its own, and gives that up if it is no candidate.
   */
  HeartbeatReply beat(Heartbeat heartbeat, Lease offered);

  Roster roster();

  /** Writes only if {@code lease} is current and nothing later was published under it. */
  boolean publish(Lease lease, Publication publication);

  /** Those of the workloads' checkpoints that are stored and can be read. */
  Map<String, Checkpoint> checkpoints(List<String> workloads);

  Optional<ClusterSummary> summary();

  /** The time by which summaries are stamped. */
  Instant now();

  /** Removes a manager that has drained, and frees what it held. */
  void leave(ManagerIdentity identity);

  @Override
  void close();
}
