package dev.queueautoscale.bootstrap.cli;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command, which returns its exit code. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Cli cli;

  final Cli cli() {
    return requireNonNull(cli);
  }

  final Terminal terminal() {
    return cli().terminal();
  }

  final void say(String line) {
    terminal().out().println(Text.plain(line));
  }

  final void warn(String warning) {
    terminal().err().println("queue-autoscale: " + Text.plain(warning));
  }

  static void require(boolean holds, String problem) {
    if (!holds) {
      throw new BadInputException(problem);
    }
  }

  /** Confirms an order, which is kept even if no manager is {@code running}. */
  final void confirm(String done, Optional<ClusterSummary> running) {
    say(done + (running.isPresent() ? "" : " No manager answers now; it applies once one runs."));
  }
}
