package dev.queueautoscale.application.source;

import dev.queueautoscale.application.workload.Workload;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reads the queues of one connection. It never changes them. */
public interface QueueSource extends AutoCloseable {
  /**
   * Gives an answer for every queue, and reports failure as {@link ReadResult.Blind}. It may block,
   * and is called by one thread at a time.
   */
  Map<String, ReadResult> read(List<String> queues, Instant now);

  /**
   * Takes one bounded step in looking for queues that have jobs, waiting or delayed. Repeated calls
   * come upon every such queue that matches one of the patterns, and may give others too.
   */
  default DiscoveryResult discover(List<String> patterns, Instant now) {
    return DiscoveryResult.failed("this source can't list its queues");
  }

  /**
   * What its last read could not see for want of a permission, and which to grant, for {@code
   * check}.
   */
  default List<String> limitations() {
    return List.of();
  }

  /** Comes before each of the leader's reads, and may come while another thread is still in one. */
  default void knowWorkers(WorkerOwners owners) {}

  /** The same, with the workloads whose queues it is about to read. */
  default void knowWorkloads(List<Workload> workloads) {}

  @Override
  default void close() {}
}
