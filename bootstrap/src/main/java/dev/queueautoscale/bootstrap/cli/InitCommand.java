package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.config.init.InitialConfig;
import java.io.IOException;
import java.nio.file.Path;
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
    header = "Writes a config for the workers that an app runs, or for the queues in a store.",
    description =
        "In an app's directory it needs no option. It only reads, never overwrites a file, and writes no password.")
final class InitCommand extends Subcommand {
  @Option(
      names = "--from",
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "What runs the workers today: supervisord's files, horizon.php, sidekiq.yml or a Procfile.")
  private List<Path> from = new ArrayList<>();

  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "Where the queues are, as in redis://localhost, postgres://app@db/shop, amqp://localhost or sqs://. Default: what the app says.")
  private @Nullable String url;

  @Option(
      names = "--management-url",
      paramLabel = "URL",
      description = "RabbitMQ's management API, as in http://localhost:15672.")
  private @Nullable String managementUrl;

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

  @Option(
      names = "--user",
      paramLabel = "USER",
      description =
          "Whom the workers and the app's PHP run as. Default: the file's user, or the app's owner.")
  private @Nullable String user;

  @Parameters(
      paramLabel = "COMMAND",
      description =
          "After --, the worker's command, with {queue} for its queue. Default: the framework's usual one.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    require(from.isEmpty() || command.isEmpty(), "give either --from or a command");
    var request =
        new InitialConfig.Request(
            from,
            Optional.ofNullable(url),
            Optional.ofNullable(managementUrl),
            Optional.ofNullable(driver),
            Optional.ofNullable(prefix),
            Optional.ofNullable(user),
            command);
    InitialConfig.write(cli().configFile(), request, terminal().environment()).forEach(this::say);
    return 0;
  }
}
