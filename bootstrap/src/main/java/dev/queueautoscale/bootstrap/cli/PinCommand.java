package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.bootstrap.remote.Remote;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "pin",
    header = "Holds a queue at a number of workers for a while.",
    description =
        "The pin outlives any manager, and ends by itself or with resume. A pause outranks it.")
final class PinCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "QUEUE", description = "A queue or group.")
  private String queue = "";

  @Parameters(index = "1", paramLabel = "N", description = "From 0 to its workers.max.")
  private int workers;

  @Option(
      names = "--for",
      required = true,
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "How long, as in 90s, 30m or 2h.")
  private Duration span = Duration.ZERO;

  @Option(names = "--at-most", description = "Make N a ceiling, below which scaling goes on.")
  private boolean atMost;

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      Optional<ClusterSummary> running = remote.summaryIfAny();
      int max = cli().workloadMax(queue, running);
      String range =
          "N must be from 0 to workers.max (%s); for more, raise that in the config and reload";
      require(workers >= 0 && (atMost || workers <= max), range.formatted(max));
      Controls stored =
          remote.order(
              (controls, now) -> controls.pinning(queue, new Pin(workers, atMost, now.plus(span))));
      String pinned = "Pinned " + queue + " " + SummaryText.pin(stored.pin(queue).orElseThrow());
      confirm(pinned + (stored.paused(queue) ? ", but it is paused." : "."), running);
    }
    return 0;
  }
}
