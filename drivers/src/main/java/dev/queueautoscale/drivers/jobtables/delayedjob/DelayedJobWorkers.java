package dev.queueautoscale.drivers.jobtables.delayedjob;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.RailsApp;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** {@code rake jobs:work} and {@code delayed_job run}. */
final class DelayedJobWorkers implements JobTableWorkers {
  private static final double USUAL_SLEEP_SECONDS = 5;

  @Override
  public Duration sleep(Flags command) {
    return Seconds.duration(
        command.number("--sleep-delay", "SLEEP_DELAY").orElse(USUAL_SLEEP_SECONDS));
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    RailsApp rails = new RailsApp(app);
    Optional<String> names =
        app.flags().has("jobs:work")
            ? rails.variable("QUEUES").or(() -> rails.variable("QUEUE"))
            : app.flags().value("--queues?");
    return names.map(text -> List.of(text.split(","))).orElse(List.of());
  }

  @Override
  public void check(CommandCheck check) {
    Flags flags = check.flags();
    JobTableWorkers.refuseAllQueuesAsAName(check);
    check.refuseIf(
        flags.runs("delayed_job") && flags.has("start", "restart"),
        "daemonizes, with a pid file that workers can't share; write run in place of start");
    check.refuseIf(
        new RailsApp(check.app())
            .setting("raise_signal_exceptions")
            .orElse("")
            .matches("true|:term"),
        "runs an app that sets raise_signal_exceptions, so a stop aborts its job; remove that setting");
    check.warnIf(
        flags.has("jobs:workoff", "--exit-on-complete"),
        "its workers exit when idle, only to be replaced; use jobs:work, without --exit-on-complete");
    check.warnIfSleepsLong("add SLEEP_DELAY=1 to rake, or --sleep-delay=1 to delayed_job");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("bundle", "exec", "rake", "jobs:work");
  }
}
