package dev.queueautoscale.application.source;

import dev.queueautoscale.application.plan.WorkerStatus;
import java.util.List;

/** Tells whose a worker is, for a store whose workers don't say which queues they serve. */
@FunctionalInterface
public interface WorkerOwners {
  WorkerOwners NONE = worker -> List.of();

  /** The queues of its workload; none if it is not ours, or its host has yet to report it. */
  List<String> queuesOf(WorkerStatus worker);
}
