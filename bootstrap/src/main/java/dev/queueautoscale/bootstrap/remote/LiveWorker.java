package dev.queueautoscale.bootstrap.remote;

import dev.queueautoscale.application.plan.WorkerReport;
import java.time.Instant;

/** A worker and where it runs, as of some moment. */
public record LiveWorker(String managerId, String host, Instant at, WorkerReport worker) {
  /** How {@code kill} names it. */
  public String address() {
    return host + ":" + worker.pid();
  }
}
