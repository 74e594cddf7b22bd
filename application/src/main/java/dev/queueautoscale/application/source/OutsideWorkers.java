package dev.queueautoscale.application.source;

import dev.queueautoscale.application.workload.Workload;
import java.util.List;
import java.util.Map;

/** Counts the workers that another supervisor runs, for a trial beside it. */
@FunctionalInterface
public interface OutsideWorkers {
  /** There is no other supervisor. */
  OutsideWorkers NONE = workloads -> Map.of();

  /** The count by workload, for those that it knows. */
  Map<String, Integer> count(List<Workload> workloads);
}
