package dev.queueautoscale.drivers.sidekiq;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Sidekiq's processes, each of which runs jobs on several threads. */
final class SidekiqWorkers implements WorkerType {
  private static final String TITLE = "sidekiq .*\\[\\d+ of \\d+ busy]";
  private static final String BUSY_TITLE = "sidekiq .*\\[[1-9]\\d* of \\d+ busy]";
  private static final String IDLE_TITLE = "sidekiq .*\\[0 of \\d+ busy] stopping";

  /** Three heartbeats. A Sidekiq that has no title by then, as on JRuby, never will. */
  private static final Duration TITLE_TIMEOUT = ofSeconds(30);

  /** SIGTERM makes it put its jobs back within 25 s, whereas SIGKILL at the timeout loses them. */
  private static final Duration BEFORE_KILL = ofSeconds(30);

  @Override
  public boolean isFramework() {
    return true;
  }

  @Override
  public int concurrency(WorkerApp app) {
    return new SidekiqApp(app).concurrency().orElse(1);
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    return new SidekiqApp(app).queues();
  }

  /** Each queue gets an option of its own: to Sidekiq, {@code -q a,b} is a with a weight of b. */
  @Override
  public List<String> expand(List<String> command, List<String> queues) {
    List<String> expanded = new ArrayList<>();
    String previous = "";
    for (String argument : command) {
      if (argument.equals(Placeholder.QUEUE) && previous.matches("-q|--queue")) {
        expanded.remove(expanded.size() - 1);
        for (String queue : queues) {
          expanded.addAll(List.of(previous, queue));
        }
      } else if (argument.matches("\\{queue}|(-q|--queue=)\\{queue}.*")) {
        expanded.addAll(Placeholder.repeated(argument, queues));
      } else {
        expanded.add(Placeholder.joined(Placeholder.separateInLine(argument, queues), queues));
      }
      previous = argument;
    }
    return expanded;
  }

  @Override
  public void check(CommandCheck check) {
    SidekiqApp app = new SidekiqApp(check.app());
    Set<String> capsules = app.config().capsules().keySet();
    check.warnIf(
        !capsules.isEmpty(),
        "every worker also runs the capsules %s, so their concurrency is multiplied by the number of workers; give them a config file and an exclusive queue of their own"
            .formatted(capsules));
    check.warnIf(
        app.concurrency().isEmpty()
            && app.configFile().isPresent()
            && check.settings().workers().concurrency() == 1,
        "the threads can't be read from %s without running it, so they are taken for 1; pass -c, or set workers.concurrency"
            .formatted(app.configFile().map(Path::toString).orElse("")));
  }

  /** Sidekiq aborts jobs soon after SIGTERM, so that follows only once SIGTSTP has left it idle. */
  @Override
  public StopPlan stopPlan() {
    StopPlan.Quiet quiet =
        new StopPlan.Quiet(Signal.TSTP, TITLE, IDLE_TITLE, TITLE_TIMEOUT, BEFORE_KILL);
    return StopPlan.TERM.to("(^|[/ ])sidekiq( |$)").after(quiet);
  }

  /** The default of its {@code -t}. */
  @Override
  public Optional<Duration> ownGrace() {
    return Optional.of(ofSeconds(25));
  }

  @Override
  public Set<Signal> stopSignals() {
    return Set.of(Signal.TERM, Signal.INT);
  }

  @Override
  public JobSigns jobSigns() {
    return new JobSigns(Optional.empty(), Optional.of(BUSY_TITLE), true, false);
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return Files.exists(directory.resolve("Gemfile"))
        ? List.of("bundle", "exec", "sidekiq", "-c", "5", "-q", "{queue}")
        : List.of("sidekiq", "-c", "5", "-q", "{queue}");
  }
}
