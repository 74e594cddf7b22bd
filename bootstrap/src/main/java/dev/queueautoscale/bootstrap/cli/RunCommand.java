package dev.queueautoscale.bootstrap.cli;

import static java.util.Objects.requireNonNull;

import com.google.inject.util.Modules;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.IsolatedListener;
import dev.queueautoscale.bootstrap.daemon.Daemon;
import dev.queueautoscale.bootstrap.daemon.RunOptions;
import dev.queueautoscale.bootstrap.daemon.RunOptions.OperatorSignals;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.trial.Beside;
import dev.queueautoscale.bootstrap.trial.DryRun;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.formats.observation.Recorder;
import dev.queueautoscale.sim.trial.TrialReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    sortOptions = false,
    header = "Watches the queues, and starts and stops workers.",
    description =
        "Logs and the workers' output go to stderr. SIGTERM or Ctrl-C lets every worker finish its job, then exits. SIGHUP reloads the config. SIGUSR1 exits at once, and leaves the workers to a successor. One manager runs per app and host.")
final class RunCommand extends Subcommand {
  @Option(
      names = "--replace",
      description = "Take over the running manager's workers without disturbing them; it exits.")
  private boolean replace;

  @Option(
      names = "--dry-run",
      description =
          "Read the queues and log decisions, but start nothing. Takes no lock and joins no cluster. Ends in a comparison with what ran.")
  private boolean dryRun;

  @Option(
      names = "--beside",
      paramLabel = "PATTERN",
      description =
          "For a dry run beside another supervisor: a regular expression that finds its workers' command lines, as in 'horizon:work.*--queue=\\S*{queue}'.")
  private @Nullable String beside;

  @Option(
      names = "--beside-workers",
      split = ",",
      paramLabel = "[QUEUE=]N",
      description = "Or how many workers it runs, for one queue or for each.")
  private List<String> besideWorkers = new ArrayList<>();

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "When a dry run ends, also write its result as an HTML page with charts.")
  private @Nullable Path report;

  @Option(
      names = "--record",
      paramLabel = "FILE",
      description =
          "Append each observation to FILE, for replay and simulate. In a cluster, only the leader observes.")
  private @Nullable Path record;

  @Option(
      names = "--record-max-mb",
      paramLabel = "N",
      description =
          "At this size FILE becomes FILE.1, and starts afresh. Default: ${DEFAULT-VALUE}.")
  private int recordMaxMb = 1024;

  @Option(
      names = "--log-format",
      paramLabel = "FORMAT",
      description = "text (the default) or json.")
  private ConsoleLog.Format logFormat = ConsoleLog.Format.TEXT;

  @Override
  public Integer call() throws IOException {
    boolean trial = beside != null || !besideWorkers.isEmpty();
    require(
        !replace || !dryRun,
        "a dry run changes nothing, so it can't replace a manager; drop --replace or --dry-run");
    require(dryRun || !trial, "--beside and --beside-workers are for a trial; add --dry-run");
    require(recordMaxMb >= 1, "--record-max-mb must be at least 1");
    require(
        dryRun || report == null,
        "--report is for a trial; add --dry-run, or see the command report");
    if (report != null) {
      OutputFile.requireWritable(report);
      require(
          !OutputFile.same(report, record) && !OutputFile.same(report, cli().configFile()),
          "--report would overwrite the recording or the config; name another file");
    }
    Optional<TrialReport> result = Optional.empty();
    try (Closeables resources = new Closeables()) {
      ConsoleLog log =
          resources.add(new ConsoleLog(terminal().err(), InstantSource.system(), logFormat));
      if (dryRun) {
        result = Optional.of(runDry(log, resources));
      } else {
        Supplier<Config> configs = () -> cli().config().whole();
        Daemon.run(
            configs.get(), options(configs, List.of(), log, resources), log, Modules.EMPTY_MODULE);
      }
    }
    if (result.isPresent()) {
      terminal().out().print(result.get().text());
      if (report != null) {
        Files.writeString(report, result.get().html());
      }
    }
    return 0;
  }

  private TrialReport runDry(ConsoleLog log, Closeables resources) throws IOException {
    Config first = cli().config().whole().alone();
    AtomicReference<Config> latest = new AtomicReference<>(first);
    Supplier<Config> configs =
        () -> {
          Config next = cli().config().whole().alone();
          latest.set(next);
          return next;
        };
    DryRun dry =
        new DryRun(
            () -> requireNonNull(latest.get()).catalog(),
            new Beside(Optional.ofNullable(beside), besideWorkers, first.catalog(), log));
    Daemon.run(first, options(configs, List.of(dry), log, resources), log, dry.overrides());
    return dry.finish();
  }

  private RunOptions options(
      Supplier<Config> configs, List<EventSink> listening, ConsoleLog log, Closeables resources)
      throws IOException {
    List<EventSink> observers = new ArrayList<>(listening);
    if (record != null) {
      // On a thread of its own, since a disk can hang.
      Recorder recorder = resources.add(new Recorder(record, (long) recordMaxMb << 20, log));
      observers.add(resources.add(new IsolatedListener(recorder, log)));
    }
    OperatorSignals signals = terminal().trapSignals().apply(true);
    return new RunOptions(configs, replace, dryRun, observers, terminal().environment(), signals);
  }
}
