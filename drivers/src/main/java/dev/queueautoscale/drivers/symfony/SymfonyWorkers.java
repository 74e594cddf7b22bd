package dev.queueautoscale.drivers.symfony;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.PhpProbe;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Symfony's {@code messenger:consume}, on any transport. */
final class SymfonyWorkers implements WorkerType {
  private final PhpProbe php;

  SymfonyWorkers(ProgramRunner runner) {
    this.php = new PhpProbe(runner);
  }

  /** Whether a transport is one of the Scheduler component's. */
  static boolean isSchedule(String transport) {
    return transport.startsWith("scheduler_");
  }

  static List<String> command(String transports) {
    return List.of("php", "bin/console", "messenger:consume", transports);
  }

  @Override
  public boolean isFramework() {
    return true;
  }

  @Override
  public Duration sleep(Flags command) {
    return Seconds.duration(command.number("--sleep").orElse(1.0));
  }

  /** With {@code --all}, a schedule can't be ruled out. */
  @Override
  public boolean schedulesJobs(Flags command) {
    return command.has("--all") || command.words().stream().anyMatch(SymfonyWorkers::isSchedule);
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    SymfonyApp symfony = new SymfonyApp(app);
    List<String> consumed = symfony.consumed();
    // Newer releases take patterns, and without the app's file a name may stand for any queue.
    return symfony.transports().keySet().containsAll(consumed) ? consumed : List.of();
  }

  @Override
  public List<String> expand(List<String> command, List<String> queues) {
    return Placeholder.separate(
        command.stream().map(word -> Placeholder.separateInLine(word, queues)).toList(), queues);
  }

  @Override
  public Set<Signal> stopSignals() {
    return Set.of(Signal.TERM);
  }

  @Override
  public void check(CommandCheck check) {
    php.refuseWithoutPcntl(check);
    check.warnIfSleepsLong("pass a shorter --sleep");
    check.warnIf(
        schedulesJobs(check.flags()) && check.settings().workers().max() > 1,
        "each worker fires the app's schedules, unless they have a lock; give them a queue of their own with profile: exclusive");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return command(Placeholder.QUEUE);
  }

  @Override
  public String usualQueue() {
    return "async";
  }
}
