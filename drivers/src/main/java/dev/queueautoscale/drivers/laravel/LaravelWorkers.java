package dev.queueautoscale.drivers.laravel;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.PhpProbe;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Laravel's {@code queue:work}, on any store. */
public final class LaravelWorkers implements WorkerType {
  private static final double USUAL_SLEEP_SECONDS = 3;
  private static final int PAST_MEMORY_LIMIT = 12;

  /** As Laravel 8 prints them, as later releases do, and with {@code --json}. */
  private static final JobSigns.Lines JOB_LINES =
      new JobSigns.Lines(
          "] Processing: |:\\d\\d .* RUNNING$|\"status\":\"starting\"",
          "] (Processed|Failed): |:\\d\\d .* (DONE|FAIL)$|\"status\":\"(success|failed|released_after_exception)\"");

  private final String usualConnection;
  private final PhpProbe php;

  /** The {@code usualConnection} is the store's name in a new app's config/queue.php. */
  public LaravelWorkers(String usualConnection, ProgramRunner runner) {
    this.usualConnection = usualConnection;
    this.php = new PhpProbe(runner);
  }

  @Override
  public boolean isFramework() {
    return true;
  }

  @Override
  public Duration sleep(Flags command) {
    return Seconds.duration(command.number("--sleep").orElse(USUAL_SLEEP_SECONDS));
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    return app.flags()
        .value("--queue")
        .or(new LaravelWorker(app, usualConnection)::defaultQueue)
        .map(names -> List.of(names.split(",")))
        .orElse(List.of());
  }

  @Override
  public List<String> expand(List<String> command, List<String> queues) {
    return Placeholder.joined(command, queues);
  }

  /**
   * With {@code --once} it has no handler, so a loop around it that traps the signal is the worker.
   */
  @Override
  public StopPlan stopPlan() {
    return StopPlan.TERM.to("^(?!.* --once).* (queue|horizon):work( |$)");
  }

  @Override
  public Set<Signal> stopSignals() {
    return Set.of(Signal.TERM);
  }

  @Override
  public JobSigns jobSigns() {
    return new JobSigns(Optional.of(JOB_LINES), Optional.empty(), false, true);
  }

  @Override
  public Set<Integer> plannedExitCodes() {
    return Set.of(0, PAST_MEMORY_LIMIT);
  }

  @Override
  public void check(CommandCheck check) {
    Flags flags = check.flags();
    check.refuseIf(
        flags.has("queue:listen", "--once"),
        "uses queue:listen or --once, which die in mid-job when asked to stop; write "
            + CommandCheck.line(withQueueWork(check.written())));
    check.warnIf(
        flags.has("--stop-when-empty", "--stop-when-empty-for"),
        "--stop-when-empty makes idle workers exit, only to be replaced; drop it");
    check.warnIf(
        flags.has("horizon"),
        "horizon runs and scales workers of its own; use queue:work, or horizon:work");
    php.refuseWithoutPcntl(check);
    check.warnIfSleepsLong("pass a shorter --sleep");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("php", "artisan", "queue:work", usualConnection, "--queue={queue}", "--sleep=1");
  }

  /** Each job still gets a new process. */
  private static List<String> withQueueWork(List<String> command) {
    List<String> words = new ArrayList<>();
    for (String word : command) {
      words.add(word.replace("queue:listen", "queue:work").replace("--once", "--max-jobs=1"));
    }
    if (command.contains("queue:listen")) {
      words.add("--max-jobs=1");
    }
    return words;
  }
}
