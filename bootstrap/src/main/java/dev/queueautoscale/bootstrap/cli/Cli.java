package dev.queueautoscale.bootstrap.cli;

import com.google.inject.ProvisionException;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.history.HistoryException;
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
import dev.queueautoscale.host.state.HostLock.LockHeldException;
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
      ReportCommand.class,
      WorkersCommand.class,
      LogsCommand.class,
      PauseCommand.class,
      ResumeCommand.class,
      PinCommand.class,
      RestartCommand.class,
      KillCommand.class,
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
    String variable = terminal.environment().getOrDefault("QUEUE_AUTOSCALE_CONFIG", "");
    return Optional.ofNullable(config != null || variable.isBlank() ? config : Path.of(variable));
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
    Optional<WorkloadSummary> scaled = running.flatMap(summary -> summary.workload(name));
    if (scaled.isPresent()) {
      return scaled.get().workerMax();
    }
    Optional<String> group =
        running.flatMap(summary -> summary.serving(name)).map(WorkloadSummary::name);
    if (group.isPresent()) {
      throw new BadInputException(
          Text.plain(
              "'" + name + "' is served by the workers of '" + group.get() + "'; name that"));
    }
    SizingConfig sizing = config().sizing();
    return sizing
        .of(name)
        .map(settings -> settings.workers().max())
        .orElseThrow(() -> new BadInputException(Text.plain(sizing.unknown(name))));
  }

  /** Refuses a command that needs workers of our own, for a queue whose workers others run. */
  static void requireLocal(String name, Optional<ClusterSummary> running) {
    Optional<String> fleet =
        running.flatMap(summary -> summary.workload(name)).flatMap(WorkloadSummary::fleet);
    if (fleet.isPresent()) {
      throw new BadInputException(
          Text.plain(
              "others run the workers of '%s' (%s), so use their platform's tools; status counts them"
                  .formatted(name, fleet.get())));
    }
  }

  /** For a command about all workers: names the queues that it leaves out. */
  static Optional<String> leftOut(Optional<ClusterSummary> running) {
    List<String> names =
        running.stream()
            .flatMap(summary -> summary.workloads().stream())
            .filter(each -> each.fleet().isPresent())
            .map(WorkloadSummary::name)
            .toList();
    return names.stream()
        .findFirst()
        .map(
            first ->
                Text.plain(
                    "others run the workers of %s%s, so use their platform's tools for those"
                        .formatted(
                            first,
                            names.size() > 1 ? " and " + (names.size() - 1) + " more" : "")));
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
        || failure instanceof HistoryException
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
