package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.bootstrap.config.SizingConfig;
import dev.queueautoscale.bootstrap.recording.JsonLines;
import dev.queueautoscale.bootstrap.recording.ObservationReader;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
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
      replay(
          new ObservationReader(
              in,
              piped ? "stdin" : file.toString(),
              warning -> terminal().err().println("queue-autoscale: " + Text.plain(warning))),
          workloads);
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
    return terminal().out().checkError() ? 1 : 0;
  }

  private void replay(ObservationReader reader, SizingConfig workloads) {
    Map<String, Sizer> sizers = new HashMap<>();
    PrintWriter out = terminal().out();
    // checkError flushes, and tells when the reader has gone.
    for (Optional<Observation> next = reader.next();
        next.isPresent();
        next = out.checkError() ? Optional.empty() : reader.next()) {
      Observation seen = next.get();
      Sizer sizer =
          sizers.computeIfAbsent(
              seen.workload(),
              name ->
                  new Sizer(
                      workloads
                          .of(name)
                          .orElseThrow(() -> reader.problem(Text.plain(workloads.unknown(name))))));
      if (sizer
          .history()
          .filter(history -> seen.at().isBefore(history.measured().at()))
          .isPresent()) {
        reader.warn(
            "at goes back in time, so sizing starts afresh; if these lines are one run, sort them");
      }
      out.print(JsonLines.decision(seen, sizer.decide(seen)) + "\n");
    }
    if (sizers.isEmpty()) {
      reader.warn("there are no observations");
    }
  }
}
