package dev.queueautoscale.application.host;

import static java.time.Duration.ofHours;

import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one worker of each workload has been seen to use. */
final class WorkerCosts {
  static final Resources GUESS = new Resources(0.2, 128);

  /** Idle workers measure near nothing, which would make any host look endless. */
  private static final Resources LEAST = new Resources(0.01, 4);

  /** A cost rises at once but falls by a factor e in this time, since idle workers get busy. */
  private static final double MEMORY_SECONDS = 60;

  /** A deploy may have changed a workload that has not run for this long. */
  private static final Duration FORGOTTEN_AFTER = ofHours(1);

  private record Cost(Resources each, Instant at) {}

  private final Map<String, Cost> costs = new HashMap<>();

  void learn(List<WorkerUsage> workers, double elapsed, Instant now) {
    Map<String, List<Resources>> used = new HashMap<>();
    for (WorkerUsage worker : workers) {
      if (worker.settled() && worker.resources().isPresent()) {
        used.computeIfAbsent(worker.workload(), key -> new ArrayList<>())
            .add(worker.resources().get());
      }
    }
    double kept = Math.exp(-elapsed / MEMORY_SECONDS);
    used.forEach(
        (workload, each) -> {
          Resources floor = measured(workload).orElse(LEAST).times(kept).atLeast(LEAST);
          costs.put(workload, new Cost(Resources.mean(each).orElseThrow().atLeast(floor), now));
        });
    costs.values().removeIf(cost -> now.isAfter(cost.at().plus(FORGOTTEN_AFTER)));
  }

  Optional<Resources> measured(String workload) {
    return Optional.ofNullable(costs.get(workload)).map(Cost::each);
  }

  Resources of(String workload) {
    return measured(workload).orElse(GUESS);
  }

  /** Of the next worker, whose workload is not known yet. */
  Resources typical(List<WorkerUsage> workers) {
    return Resources.mean(workers.stream().map(worker -> of(worker.workload())).toList())
        .or(() -> Resources.mean(costs.values().stream().map(Cost::each).toList()))
        .orElse(GUESS);
  }
}
