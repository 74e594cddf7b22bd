package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What the config says of one pool.
 *
 * @param workload absent for the workers of one that is no longer configured, which only drain
 */
record PoolConfig(String name, Optional<Workload> workload, Secrets secrets) {
  private static final Duration SHORTEST_BOOT = ofSeconds(3);

  /** After this long, a worker is taken to be ready. */
  Duration boot() {
    Duration told = workload.map(each -> each.settings().spawn().fallback()).orElse(Duration.ZERO);
    return Collections.max(List.of(SHORTEST_BOOT, told.multipliedBy(3).dividedBy(2)));
  }

  Optional<WorkerSettings> workers() {
    return workload.map(each -> each.settings().workers());
  }

  boolean exitsByDesign(int code) {
    return workload
        .map(each -> each.command().conduct().plannedExitCodes().contains(code))
        .orElse(code == 0);
  }

  /** For output that leaves the host, in which no value of the workload's env may show. */
  Secrets secretsAndEnvironment() {
    return workload.map(each -> secrets.and(each.command().environment().values())).orElse(secrets);
  }
}
