package dev.queueautoscale.drivers.jobtables.graphile;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppFiles;
import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The {@code graphile-worker} command, or a script that runs the library. */
final class GraphileWorkers implements JobTableWorkers {
  static final String PROGRAM = "graphile-worker";

  /** After a graceful stop it raises the signal again, without a handler. */
  private static final int BY_SIGTERM = 128 + Signal.TERM.number();

  private static final Pattern CONFIG =
      Pattern.compile("graphile\\.config\\.\\w+|\\.graphile-workerrc.*");
  private static final Pattern JOBS =
      Pattern.compile("(?m)^[^/\\n]*\\bconcurrentJobs\\W+(\\d{1,4})\\b");
  private static final Pattern CRON_ITEM = Pattern.compile("(?m)^\\h*[^#\\s]");

  @Override
  public int concurrency(WorkerApp app) {
    return app.flags()
        .number("-j", "--jobs")
        .map(Double::intValue)
        .or(
            () ->
                JOBS.matcher(config(app))
                    .results()
                    .map(match -> Integer.valueOf(match.group(1)))
                    .findFirst())
        .orElse(1);
  }

  /** It is told of new jobs, and polls for those that fall due. */
  @Override
  public Duration sleep(Flags command) {
    return Seconds.duration(command.number("--poll-interval").orElse(2000.0) / 1000);
  }

  /** A script can be given a crontab that no file shows. */
  @Override
  public boolean mayRecur(WorkerApp app) {
    return !app.flags().runs(PROGRAM)
        || !Files.isRegularFile(app.directory().resolve("package.json"))
        || app.flags().has("--crontab", "-C", "--config")
        || config(app).contains("crontab")
        || CRON_ITEM.matcher(WorkerApp.text(app.directory().resolve("crontab")).orElse("")).find();
  }

  @Override
  public StopPlan stopPlan() {
    return StopPlan.TERM.abortingAfter(Duration.ZERO);
  }

  @Override
  public Set<Integer> plannedExitCodes() {
    return Set.of(0, BY_SIGTERM);
  }

  @Override
  public void check(CommandCheck check) {
    JobTableWorkers.explainIdleStops(
        check,
        "Graphile Worker tells its jobs to abort 5 s after SIGTERM, and 0.17 leaves the last one locked, to run again in 4 hours",
        "In graphile.config.js, raise gracefulShutdownAbortTimeout above the longest job and set completeJobBatchDelay and failJobBatchDelay to 0");
    check.warnIf(
        check.flags().has("--once"),
        "--once makes idle workers exit, only to be replaced; drop it");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("node_modules/.bin/" + PROGRAM);
  }

  private static String config(WorkerApp app) {
    return AppFiles.find(app.directory(), 1, CONFIG).stream()
        .flatMap(file -> WorkerApp.text(file).stream())
        .collect(joining("\n"));
  }
}
