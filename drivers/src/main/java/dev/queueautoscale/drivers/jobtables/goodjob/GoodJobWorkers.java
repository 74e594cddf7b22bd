package dev.queueautoscale.drivers.jobtables.goodjob;

import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.RailsApp;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** {@code good_job start}. An option overrules the app's config, and that a variable. */
final class GoodJobWorkers implements JobTableWorkers {
  private static final int USUAL_THREADS = 5;

  /** Its value may hold semicolons, and spaces after them and after commas. */
  private static final Pattern QUEUES =
      Pattern.compile("--queues[ =][\"']?((?:[,;] (?!--)|[^ \"'])++)");

  @Override
  public int concurrency(WorkerApp app) {
    RailsApp rails = new RailsApp(app);
    int threads =
        app.flags()
            .value("--max[-_]threads")
            .or(() -> rails.setting("max_threads"))
            .or(() -> rails.variable("GOOD_JOB_MAX_THREADS"))
            .or(() -> rails.variable("RAILS_MAX_THREADS"))
            .map(text -> RailsApp.count(text).orElse(1))
            .orElse(USUAL_THREADS);
    return queueString(app).threads(threads);
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    return queueString(app).queues();
  }

  @Override
  public boolean mayRecur(WorkerApp app) {
    return app.flags().has("--enable-cron", "--enable_cron") || mayEnable("enable_cron", app);
  }

  static boolean mayEnable(String setting, WorkerApp app) {
    RailsApp rails = new RailsApp(app);
    return rails.mayEnable(setting)
        || rails
            .variable("GOOD_JOB_" + setting.toUpperCase(Locale.ROOT))
            .filter(value -> !value.matches("(?i)0|f|false|off"))
            .isPresent();
  }

  @Override
  public void check(CommandCheck check) {
    Flags flags = check.flags();
    RailsApp rails = new RailsApp(check.app());
    JobTableWorkers.refuseAllQueuesAsAName(check);
    check.refuseOptions("daemonizes, with a pid file that workers can't share", "--daemonize");
    boolean aborts =
        flags
            .value("--shutdown[-_]timeout")
            .or(() -> rails.setting("good_job\\.shutdown_timeout"))
            .or(() -> rails.variable("GOOD_JOB_SHUTDOWN_TIMEOUT"))
            .filter(seconds -> seconds.matches("\\d.*"))
            .isPresent();
    check.refuseIf(
        aborts,
        "runs GoodJob with a shutdown_timeout, after which a stop aborts its jobs; add --shutdown-timeout=-1, and bound the wait with workers.shutdown_timeout_seconds");
    check.warnIf(
        flags.has("--probe-port") || rails.variable("GOOD_JOB_PROBE_PORT").isPresent(),
        "workers on one host can't share a probe port; drop it, or put {slot} in it");
    check.warnIf(
        flags.has("--idle-timeout"),
        "--idle-timeout makes idle workers exit, only to be replaced; drop it");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("bundle", "exec", "good_job", "start");
  }

  /** Any queue, where only Ruby could tell. */
  private static QueueString queueString(WorkerApp app) {
    RailsApp rails = new RailsApp(app);
    return QueueString.parse(
        QUEUES
            .matcher(String.join(" ", app.flags().words()))
            .results()
            .map(match -> match.group(1))
            .findFirst()
            .or(() -> rails.setting("queues").map(ruby -> "*"))
            .or(() -> rails.variable("GOOD_JOB_QUEUES"))
            .orElse("*"));
  }
}
