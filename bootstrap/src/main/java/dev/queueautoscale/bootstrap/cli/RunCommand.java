package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.bootstrap.config.Config;
import dev.queueautoscale.bootstrap.daemon.Daemon;
import dev.queueautoscale.bootstrap.input.BadInputException;
import dev.queueautoscale.bootstrap.output.BackgroundLines;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.host.state.LockHeldException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    header = "Watches the queues, and starts and stops workers.",
    description = {
      "Logs and the workers' output go to stderr. SIGTERM or Ctrl-C lets every worker finish its job, then exits. One manager runs per app and host."
    })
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
      names = "--record",
      paramLabel = "FILE",
      description =
          "Append each observation to FILE, for replay. In a cluster, only the leader observes.")
  private @Nullable Path record;

  @Override
  public Integer call() throws IOException, LockHeldException {
    if (replace && dryRun) {
      throw new BadInputException(
          "a dry run changes nothing, so it can't replace a manager; drop --replace or --dry-run");
    }
    Config config = cli().config().whole();
    try (BackgroundLines lines = new BackgroundLines(terminal().err())) {
      new Daemon(
              config,
              new Daemon.Options(replace, dryRun, Optional.ofNullable(record)),
              terminal().environment(),
              new ConsoleLog(lines, InstantSource.system()))
          .run(terminal().trapSignals().get());
    }
    return 0;
  }
}
