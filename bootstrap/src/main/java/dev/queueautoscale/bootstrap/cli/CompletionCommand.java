package dev.queueautoscale.bootstrap.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    header = "Prints a completion script for bash and zsh.",
    description = "Load it with: source <(queue-autoscale completion)")
final class CompletionCommand extends Subcommand {
  @Spec private CommandLine.Model.@Nullable CommandSpec spec;

  @Override
  public Integer call() {
    CommandLine.Model.CommandSpec root = requireNonNull(spec).root();
    terminal().out().print(AutoComplete.bash(root.name(), root.commandLine()) + "\n");
    return 0;
  }
}
