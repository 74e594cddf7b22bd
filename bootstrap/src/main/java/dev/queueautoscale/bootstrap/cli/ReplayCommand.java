package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.config.SizingConfig;
import dev.queueautoscale.formats.observation.ObservationReader;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.sim.replay.Replay;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    header = "Turns observations into decisions, with the manager's own sizing.",
    description = {
      "Reads one JSON object a line, as run --record writes them, and prints one decision a line, flushed at once. It needs no connections, and applies no host limit.",
      "",
      "  {\"at\":1800000000,\"queue\":\"emails\",\"workers\":2,\"backlog\":40}",
      ""
    })
final class ReplayCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "The observations. Default: standard input.")
  private Path file = Path.of("-");

  @Override
  public Integer call() {
    SizingConfig workloads = cli().config().sizing();
    boolean piped = file.toString().equals("-");
    try (InputStream in = piped ? terminal().in() : Files.newInputStream(file)) {
      ObservationReader reader =
          new ObservationReader(in, piped ? "stdin" : file.toString(), this::warn);
      new Replay(workloads::of, workloads::unknown).run(reader, terminal().out());
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
    return terminal().out().checkError() ? 1 : 0;
  }
}
