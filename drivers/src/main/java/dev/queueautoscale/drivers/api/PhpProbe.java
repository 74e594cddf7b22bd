package dev.queueautoscale.drivers.api;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds out whether a worker's PHP can handle signals. */
public final class PhpProbe {
  private static final Duration TIMEOUT = ofSeconds(10);
  private static final int NO_PCNTL = 42;

  private final ProgramRunner runner;

  /** By PHP and directory, since thousands of queues may share one. */
  private final Map<List<?>, Boolean> lacksPcntl = new HashMap<>();

  public PhpProbe(ProgramRunner runner) {
    this.runner = runner;
  }

  public void refuseWithoutPcntl(CommandCheck check) {
    check.refuseIf(
        check.command().program().matches("(.*/)?php[\\d.]*") && lacksPcntl(check.command()),
        "runs a PHP without pcntl, so a worker dies in mid-job when asked to stop; install or enable the extension");
  }

  /** Asks the PHP itself, with the options that say which extensions it loads. */
  private boolean lacksPcntl(WorkerCommand worker) {
    List<String> php = new ArrayList<>(List.of(worker.program()));
    for (String argument : worker.arguments().subList(1, worker.arguments().size())) {
      if (!argument.matches("-[ncd].*") && !php.get(php.size() - 1).matches("-[cd]")) {
        break;
      }
      php.add(argument);
    }
    php.addAll(List.of("-r", "exit(function_exists('pcntl_signal') ? 0 : " + NO_PCNTL + ");"));
    WorkerCommand probe =
        new WorkerCommand(php, worker.directory(), worker.environment()).runAs(worker.user());
    return lacksPcntl.computeIfAbsent(
        List.of(php, worker.directory(), worker.environment().getOrDefault("PATH", "")),
        key ->
            runner.run(List.of(probe), TIMEOUT).get(0) instanceof ProgramRunner.Exited exited
                && exited.code() == NO_PCNTL);
  }
}
