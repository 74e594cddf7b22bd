package dev.queueautoscale.sim.world;

import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.time.Duration;

/**
 * How simulated workers behave.
 *
 * @param boot how long they really take to start, whatever a strategy is told
 * @param sleep between an idle worker's polls; zero if it blocks on the queue
 */
public record WorkerModel(Duration boot, Duration sleep, int concurrency, Contention contention) {
  /** Workers that behave as the settings say. */
  public static WorkerModel of(WorkloadSettings settings, Contention contention) {
    WorkerSettings workers = settings.workers();
    return new WorkerModel(
        settings.spawn().fallback(), workers.sleep(), workers.concurrency(), contention);
  }
}
