package dev.queueautoscale.bootstrap.cli;

import com.google.inject.util.Modules;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.IsolatedListener;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.bootstrap.daemon.Daemon;
import dev.queueautoscale.bootstrap.daemon.RunOptions;
import dev.queueautoscale.bootstrap.daemon.RunOptions.OperatorSignals;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.bootstrap.wiring.DryRunModule;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.formats.observation.Recorder;
import dev.queueautoscale.sim.trial.TrialReport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
          "Read the queues and log decisions, but start nothing. Takes no lock and joins no cluster.")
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
    Supplier<Config> configs =
        () -> dryRun ? cli().config().whole().alone() : cli().config().whole();
    Config config = configs.get();
    OutsideWorkers others =
        BesideOptions.of(Optional.ofNullable(beside), besideWorkers, config.catalog());
    var dry = new DryRunModule(trial ? Optional.of(others) : Optional.empty());
    TrialReport report = new TrialReport(trial);
    try (Closeables resources = new Closeables()) {
      ConsoleLog log =
          resources.add(new ConsoleLog(terminal().err(), InstantSource.system(), logFormat));
      List<EventSink> observers = new ArrayList<>(dryRun ? List.of(report) : List.of());
      if (record != null) {
        // On a thread of its own, since a disk can hang.
        Recorder recorder = resources.add(new Recorder(record, (long) recordMaxMb << 20, log));
        observers.add(resources.add(new IsolatedListener(recorder, log)));
      }
      OperatorSignals signals = terminal().trapSignals().apply(true);
      var options =
          new RunOptions(configs, replace, dryRun, observers, terminal().environment(), signals);
      Daemon.run(config, options, log, dryRun ? dry : Modules.EMPTY_MODULE);
    }
    terminal().out().print(dryRun ? report.text() : "");
    return 0;
  }
}
