package dev.queueautoscale.config;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.Trap;
import dev.queueautoscale.host.launch.Programs;
import dev.queueautoscale.host.launch.WorkerBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Finds the traps of each framework's worker commands. It sees only the command, not the app's
 * settings.
 */
public final class Traps {
  private static final Duration PHP_TIMEOUT = ofSeconds(10);
  private static final int NO_PCNTL = 42;

  private final Map<String, String> environment;
  private final Map<List<Object>, Boolean> lacksPcntl = new HashMap<>();

  /** The {@code environment} is the one that workers inherit. */
  public Traps(Map<String, String> environment) {
    this.environment = environment;
  }

  public List<Trap> of(Driver driver, WorkerCommand command, WorkloadSettings settings) {
    Flags flags = Flags.of(command.arguments());
    List<Trap> traps = new ArrayList<>();
    switch (driver) {
      case LARAVEL_REDIS, LARAVEL_DATABASE -> laravel(flags, command, settings, traps);
      case CELERY -> celery(flags, command, traps);
      case RQ -> rq(flags, command, traps);
      case BULLMQ ->
          traps.add(
              Trap.warning(
                  "BullMQ handles no signals: the worker must call worker.close() on SIGTERM, and workers.concurrency must match its own"));
      default -> {}
    }
    return traps;
  }

  private void laravel(
      Flags flags, WorkerCommand command, WorkloadSettings settings, List<Trap> traps) {
    if (flags.has("queue:listen") || flags.has("--once")) {
      traps.add(
          Trap.fatal(
              "uses queue:listen or --once, which die in mid-job when asked to stop; use queue:work, with --max-jobs=1 if each job needs a new process"));
    }
    if (flags.has("--stop-when-empty")) {
      traps.add(
          Trap.warning("--stop-when-empty makes idle workers exit, only to be replaced; drop it"));
    }
    if (flags.has("horizon")) {
      traps.add(
          Trap.warning(
              "horizon runs and scales workers of its own; use queue:work, or horizon:work"));
    }
    if (command.program().matches("(.*/)?php[\\d.]*") && lacksPcntl(command)) {
      traps.add(
          Trap.fatal(
              "runs a PHP without pcntl, so a worker dies in mid-job when asked to stop; install or enable the extension"));
    }
    Duration sleep = settings.workers().sleep();
    if (sleep.multipliedBy(2).compareTo(settings.sla().target()) >= 0) {
      traps.add(
          Trap.warning(
              "idle workers sleep "
                  + Seconds.text(sleep)
                  + " between polls, which is near the SLA of "
                  + Seconds.text(settings.sla().target())
                  + "; pass a shorter --sleep"));
    }
  }

  private void celery(Flags flags, WorkerCommand command, List<Trap> traps) {
    if (command
        .environment()
        .getOrDefault("REMAP_SIGTERM", environment.getOrDefault("REMAP_SIGTERM", ""))
        .equals("SIGQUIT")) {
      traps.add(
          Trap.fatal(
              "has REMAP_SIGTERM=SIGQUIT in its environment, so a worker drops its job when asked to stop; unset it"));
    }
    if (flags.has("-B") || flags.has("--beat")) {
      traps.add(
          Trap.warning(
              "with --beat, periodic tasks fire once for each worker, and never at zero; run celery beat by itself"));
    }
    if (flags.runs("celery") && flags.number("-c", "--concurrency").isEmpty()) {
      traps.add(
          Trap.warning(
              "without --concurrency, each worker forks a process for every CPU; pass it"));
    }
    if (flags.has("--autoscale")) {
      traps.add(
          Trap.warning("--autoscale makes two autoscalers chase each other; use --concurrency"));
    }
    if (!flags.has("--disable-prefetch")
        && flags.number("--prefetch-multiplier").orElse(4.0) != 1) {
      traps.add(
          Trap.warning(
              "workers prefetch jobs, by default 4 for each slot, which new workers then can't take; pass --prefetch-multiplier=1, or --disable-prefetch on Celery 5.6"));
    }
  }

  private void rq(Flags flags, WorkerCommand command, List<Trap> traps) {
    boolean told =
        Stream.of("--url", "-u", "--config", "-c").anyMatch(flags::has)
            || Stream.of("RQ_REDIS_URL", "RQ_CONFIG")
                .anyMatch(
                    name ->
                        command.environment().containsKey(name) || environment.containsKey(name));
    if (flags.runs("rq") && !told) {
      traps.add(
          Trap.warning(
              "nothing tells rq where Redis is, so it will use localhost:6379; set RQ_REDIS_URL in env"));
    }
    if (flags.has("--burst") || flags.has("-b")) {
      traps.add(Trap.warning("--burst makes idle workers exit, only to be replaced; drop it"));
    }
    if (flags.runs("rq")
        && flags.has("worker")
        && !flags.has("--with-scheduler")
        && !flags.has("-s")) {
      traps.add(Trap.warning("without --with-scheduler, scheduled and retried jobs never run"));
    }
  }

  /** Asks the PHP itself, with the options that say which extensions it loads. */
  private boolean lacksPcntl(WorkerCommand command) {
    List<String> php =
        new ArrayList<>(
            List.of(Programs.find(command).map(Path::toString).orElse(command.program())));
    List<String> arguments = command.arguments();
    for (int i = 1;
        i < arguments.size()
            && (arguments.get(i).matches("-[ncd].*") || arguments.get(i - 1).matches("-[cd]"));
        i++) {
      php.add(arguments.get(i));
    }
    php.addAll(List.of("-r", "exit(function_exists('pcntl_signal') ? 0 : " + NO_PCNTL + ");"));
    return lacksPcntl.computeIfAbsent(
        List.of(php, command.directory()),
        key ->
            exitCode(new WorkerCommand(php, command.directory(), command.environment()))
                == NO_PCNTL);
  }

  private static int exitCode(WorkerCommand command) {
    try {
      Process process =
          WorkerBuilder.of(List.of(), command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      process
          .onExit()
          .completeOnTimeout(process, PHP_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
          .join()
          .toHandle()
          .destroyForcibly();
      return process.onExit().join().exitValue();
    } catch (IOException e) {
      return -1;
    }
  }
}
