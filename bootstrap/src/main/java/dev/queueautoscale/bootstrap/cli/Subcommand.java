package dev.queueautoscale.bootstrap.cli;

import static java.util.Objects.requireNonNull;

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
}
