package dev.queueautoscale.drivers.jobtables.solidqueue;

import static dev.queueautoscale.drivers.jobtables.RailsApp.at;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.RailsApp;
import dev.queueautoscale.keys.YamlNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Solid Queue's supervisor, with the processes that its {@code queue.yml} gives it. */
final class SolidQueueWorkers implements JobTableWorkers {
  private static final int USUAL_THREADS = 3;

  @Override
  public int concurrency(WorkerApp app) {
    Optional<YamlNode> config = config(app);
    if (config.isEmpty()) {
      return 1;
    }
    return isUsual(config.get())
        ? USUAL_THREADS
        : at(config.get(), "workers").items().stream()
            .mapToInt(
                worker -> count(worker, "threads", USUAL_THREADS) * count(worker, "processes", 1))
            .sum();
  }

  /** As in the file that its installer writes. */
  @Override
  public Duration sleep(Flags command) {
    return ofSeconds(1);
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    List<String> queues = new ArrayList<>();
    for (YamlNode worker : at(config(app).orElse(YamlNode.MISSING), "workers").items()) {
      YamlNode listed = at(worker, "queues");
      (listed.items().isEmpty() ? List.of(listed) : listed.items())
          .forEach(
              name -> queues.add(name.text().filter(text -> !text.isBlank()).orElse("*").strip()));
    }
    return queues.stream().anyMatch(name -> name.contains("*"))
        ? List.of()
        : queues.stream().distinct().toList();
  }

  @Override
  public boolean mayRecur(WorkerApp app) {
    RailsApp rails = new RailsApp(app);
    if (app.flags().has("--skip-recurring", "--skip_recurring")
        || rails.variable("SOLID_QUEUE_SKIP_RECURRING").orElse("").matches("(?i)1|true|t|on|yes")) {
      return false;
    }
    String file =
        app.flags()
            .value("--recurring[-_]schedule[-_]file")
            .or(() -> rails.variable("SOLID_QUEUE_RECURRING_SCHEDULE"))
            .orElse("config/recurring.yml");
    return !rails.isVisible()
        || rails
            .yaml(file)
            .map(
                tasks ->
                    tasks.entries().values().stream()
                        .anyMatch(task -> task.entries().containsKey("schedule")))
            .orElse(true);
  }

  @Override
  public StopPlan stopPlan() {
    return StopPlan.TERM.abortingAfter(ofSeconds(5));
  }

  @Override
  public JobSigns jobSigns() {
    return new JobSigns(Optional.empty(), Optional.empty(), true, false);
  }

  @Override
  public void check(CommandCheck check) {
    JobTableWorkers.refuseAllQueuesAsAName(check);
    JobTableWorkers.explainIdleStops(
        check,
        "Solid Queue aborts its jobs 5 s after SIGTERM",
        "Raise config.solid_queue.shutdown_timeout above the longest job");
    check.warnIf(
        config(check.app()).isEmpty(),
        "its queue.yml is not valid YAML, or has Ruby that does more than pick a variable, so its queues and threads are unknown; set workers.concurrency");
    check.warnIf(
        config(check.app())
            .filter(config -> !isUsual(config) && at(config, "dispatchers").items().isEmpty())
            .isPresent(),
        "its queue.yml has no dispatchers, so scheduled and retried jobs run only if another process has one");
    check.warnIf(
        new RailsApp(check.app()).setting("supervisor_pidfile").isPresent(),
        "a second supervisor refuses to start while supervisor_pidfile is set; remove that setting");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("bin/jobs");
  }

  private static Optional<YamlNode> config(WorkerApp app) {
    RailsApp rails = new RailsApp(app);
    return rails.yaml(
        app.flags()
            .value("-c", "--config[-_]file")
            .or(() -> rails.variable("SOLID_QUEUE_CONFIG"))
            .orElse("config/queue.yml"));
  }

  /** Whether it names no process, and so gets one worker and one dispatcher. */
  private static boolean isUsual(YamlNode config) {
    return Collections.disjoint(
        config.entries().keySet(), Set.of("workers", "dispatchers", "scheduler"));
  }

  private static int count(YamlNode worker, String key, int usual) {
    return at(worker, key).text().flatMap(RailsApp::count).orElse(usual);
  }
}
