package dev.queueautoscale.drivers.jobtables.pgboss;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A pg-boss worker is the app's own script, so its command tells nothing about it. */
final class PgBossWorkers implements JobTableWorkers {
  @Override
  public Duration sleep(Flags command) {
    return ofSeconds(2);
  }

  @Override
  public List<String> expand(List<String> command, List<String> queues) {
    return Placeholder.separate(command, queues);
  }

  /** That a script survives the signal proves little, since {@code stop()} gives up after 30 s. */
  @Override
  public StopPlan stopPlan() {
    return StopPlan.TERM.abortingAfter(Duration.ZERO);
  }

  @Override
  public void check(CommandCheck check) {
    JobTableWorkers.explainIdleStops(
        check,
        "pg-boss handles no signals, and boss.stop() fails the jobs that take over 30 s",
        "Call boss.stop({timeout}) on SIGTERM, with a timeout above the longest job");
    check.warnIfSleepsLong(
        "pass work() a lower pollingIntervalSeconds, and set workers.sleep_seconds to match");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("node", "worker.js", Placeholder.QUEUE);
  }
}
