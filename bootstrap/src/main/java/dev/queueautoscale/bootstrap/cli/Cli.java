package dev.queueautoscale.bootstrap.cli;

import com.google.inject.ProvisionException;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.manager.RefusedException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.bootstrap.output.EventMessages;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.bootstrap.wiring.Version;
import dev.queueautoscale.config.ConfigLoader;
import dev.queueautoscale.config.SizingConfig;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.host.state.LockHeldException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
      DemoCommand.class,
      InitCommand.class,
      CheckCommand.class,
      RunCommand.class,
      StatusCommand.class,
      ClusterCommand.class,
      ExplainCommand.class,
      PauseCommand.class,
      ResumeCommand.class,
      PinCommand.class,
      RestartCommand.class,
      ReloadCommand.class,
      ReplayCommand.class,
      SimulateCommand.class,
      CompletionCommand.class,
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

  Path configFile() {
    return namedConfig().orElse(DEFAULT_CONFIG);
  }

  ConfigLoader config() {
    return new ConfigLoader(configFile(), terminal.environment());
  }

  Remote remote() {
    return new Remote(config().home(), config().cluster(), EventMessages.printedTo(terminal.err()));
  }

  /** Fails unless the workload is being scaled, or the config would scale it. */
  int workloadMax(String name, Optional<ClusterSummary> running) {
    List<WorkloadSummary> all = running.map(ClusterSummary::workloads).orElse(List.of());
    return all.stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .map(WorkloadSummary::workerMax)
        .orElseGet(
            () -> {
              all.stream()
                  .filter(each -> each.memberQueues().contains(name))
                  .findFirst()
                  .ifPresent(
                      pool -> {
                        throw new BadInputException(
                            Text.plain(
                                "'"
                                    + name
                                    + "' is served by the workers of '"
                                    + pool.name()
                                    + "'; name that"));
                      });
              SizingConfig sizing = config().sizing();
              return sizing
                  .of(name)
                  .orElseThrow(() -> new BadInputException(Text.plain(sizing.unknown(name))))
                  .workers()
                  .max();
            });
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
