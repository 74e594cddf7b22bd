package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.config.init.InitialConfig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    sortOptions = false,
    header = "Looks at a Redis or a database, and writes a config for the queues that it finds.",
    description = "It only reads the store, never overwrites a file, and writes no password.")
final class InitCommand extends Subcommand {
  @Option(
      names = "--url",
      required = true,
      paramLabel = "URL",
      description = "Where the queues are, as in redis://localhost or postgres://app@db/shop.")
  private String url = "";

  @Option(
      names = "--driver",
      paramLabel = "DRIVER",
      description = "Which framework, if the store has several or is still empty.")
  private @Nullable String driver;

  @Option(
      names = "--prefix",
      paramLabel = "PREFIX",
      description = "Which app, if the store has several.")
  private @Nullable String prefix;

  @Parameters(
      paramLabel = "COMMAND",
      description =
          "After --, the worker's command, with {queue} for its queue. Default: the framework's usual one.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    var request =
        new InitialConfig.Request(
            url, Optional.ofNullable(driver), Optional.ofNullable(prefix), command);
    InitialConfig.write(cli().configFile(), request, terminal().environment()).forEach(this::say);
    return 0;
  }
}
