package dev.queueautoscale.bootstrap.cli;

import com.google.inject.ProvisionException;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.manager.RefusedException;
import dev.queueautoscale.bootstrap.config.ConfigLoader;
import dev.queueautoscale.bootstrap.input.BadInputException;
import dev.queueautoscale.bootstrap.wiring.Version;
import dev.queueautoscale.host.state.LockHeldException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
    name = "queue-autoscale",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Cli.Release.class,
    synopsisSubcommandLabel = "COMMAND",
    description =
        "Runs just enough background-job workers for every job to be picked up within its SLA.",
    subcommands = {
      RunCommand.class,
      DemoCommand.class,
      CheckCommand.class,
      StatusCommand.class,
      ClusterCommand.class,
      ReplayCommand.class,
      SimulateCommand.class,
      GuardCommand.class
    },
    footer = "%nExit codes: 0 on success; 2 for bad usage, config or input; 1 otherwise.")
final class Cli {
  private static final Path DEFAULT_CONFIG = Path.of("queue-autoscale.yaml");

  private final Terminal terminal;

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      scope = CommandLine.ScopeType.INHERIT,
      description = "The config file. Default: $QUEUE_AUTOSCALE_CONFIG, else queue-autoscale.yaml.")
  private @Nullable Path config;

  private Cli(Terminal terminal) {
    this.terminal = terminal;
  }

  static int run(Terminal terminal, String... arguments) {
    int code =
        new CommandLine(new Cli(terminal))
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler((e, command, parsed) -> report(e, terminal.err()))
            .execute(arguments);
    terminal.out().flush();

    return code;
  }

  Terminal terminal() {
    return terminal;
  }

  private Optional<Path> namedConfig() {
    return Optional.ofNullable(config)
        .or(
            () ->
                Optional.ofNullable(terminal.environment().get("QUEUE_AUTOSCALE_CONFIG"))
                    .filter(name -> !name.isBlank())
                    .map(Path::of));
  }

  boolean hasConfig() {
    return namedConfig().isPresent() || Files.exists(DEFAULT_CONFIG);
  }

  ConfigLoader config() {
    return new ConfigLoader(namedConfig().orElse(DEFAULT_CONFIG), terminal.environment());
  }

  /** Only a fault of ours gets a stack trace. */
  private static int report(Throwable failure, PrintWriter err) {
    if ((failure instanceof ProvisionException || failure instanceof UncheckedIOException)
        && failure.getCause() != null) {
      return report(failure.getCause(), err);
    }
    boolean badInput = failure instanceof BadInputException || failure instanceof RefusedException;
    if (failure instanceof FileSystemException file) {
      err.println("queue-autoscale: " + file.getFile() + ": " + BadInputException.reason(file));
    } else if (badInput
        || failure instanceof IOException
        || failure instanceof LockHeldException
        || failure instanceof StoreException) {
      err.println("queue-autoscale: " + failure.getMessage());
    } else {
      failure.printStackTrace(err);
    }
    return badInput ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
  }

  static final class Release implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"queue-autoscale " + Version.current()};
    }
  }
}
