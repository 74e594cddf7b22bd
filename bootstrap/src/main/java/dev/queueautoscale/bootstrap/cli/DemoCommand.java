package dev.queueautoscale.bootstrap.cli;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.bootstrap.demo.Demo;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.state.StateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    header = "Scales real workers under a load that rises and falls.",
    description =
        "The queue is an embedded SQLite table in a temporary directory, so it needs no config and nothing installed. It prints the address of a live dashboard. Ctrl-C ends it early.")
final class DemoCommand extends Subcommand {
  private static final int SHORTEST = 5;
  private static final int LONGEST = 3600;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long jobs keep arriving. Default: ${DEFAULT-VALUE}.")
  private int seconds = 90;

  @Override
  public Integer call() throws IOException, SQLException {
    if (seconds < SHORTEST || seconds > LONGEST) {
      throw new BadInputException("--seconds must be from " + SHORTEST + " to " + LONGEST);
    }
    BooleanSupplier interrupted = terminal().trapSignals().apply(false).stop();
    Path directory = Files.createTempDirectory("queue-autoscale-demo");
    try (ConsoleLog log =
        new ConsoleLog(terminal().err(), InstantSource.system(), ConsoleLog.Format.TEXT)) {
      new Demo(directory, ofSeconds(seconds), terminal().out(), log).run(interrupted);
    } finally {
      StateFiles.deleteTree(directory);
    }
    return 0;
  }
}
