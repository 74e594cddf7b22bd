package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.remote.Remote;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "resume",
    header = "Ends the pause and the pin of one queue, or all pauses and pins.")
final class ResumeCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "QUEUE", description = "A queue or group. Default: all.")
  private @Nullable String queue;

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      Optional<String> only = Optional.ofNullable(queue);
      Optional<ClusterSummary> running = remote.summaryIfAny();
      only.ifPresent(name -> cli().workloadMax(name, running));
      remote.order(
          (controls, now) -> only.map(controls::resuming).orElseGet(controls::resumingAll));
      confirm("Resumed " + only.orElse("every queue") + ".", running);
    }
    return 0;
  }
}
