package dev.queueautoscale.bootstrap.cli;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.source.Sighting;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.config.Config;
import dev.queueautoscale.bootstrap.config.ConnectionConfig;
import dev.queueautoscale.bootstrap.config.HttpConfig;
import dev.queueautoscale.bootstrap.daemon.Listeners;
import dev.queueautoscale.bootstrap.input.Names;
import dev.queueautoscale.bootstrap.output.SettingsText;
import dev.queueautoscale.bootstrap.output.Text;
import dev.queueautoscale.bootstrap.wiring.Adapters;
import dev.queueautoscale.bootstrap.wiring.Admission;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.host.launch.Programs;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    header = "Checks the config, and prints the settings that it resolves to.",
    description =
        "Finds each worker program and reads each queue once; starts nothing. Exits 2 if the config is wrong, and 1 if something can't be reached.")
final class CheckCommand extends Subcommand {
  private int failures;

  @Override
  public Integer call() throws IOException {
    Config config = cli().config().whole();
    StateDirectory state = config.home().prepare();
    Listeners.build(
        config,
        new ClusterApi(
            new InMemoryCoordinationStore(
                new SystemClock(), ClusterTiming.DEFAULT, CheckpointStore.inMemory())));
    PrintWriter out = terminal().out();
    out.println("app: " + config.home().app());
    out.println("state: " + state.path());
    out.println(SettingsText.of(config.limits(), config.cluster().settings().maxTotalWorkers()));
    out.println(SettingsText.of(config.workloads().get(0).settings().scaling()));
    out.println("http: " + config.http().map(HttpConfig::toString).orElse("off"));
    out.println("cluster: " + cluster(config));
    try (Sources sources = Adapters.sources(config)) {
      config
          .connections()
          .forEach(
              (name, connection) -> {
                out.println(
                    "\nconnection "
                        + name
                        + ": "
                        + Names.of(connection.driver())
                        + ", "
                        + connection);
                List<Workload> workloads =
                    config.workloads().stream()
                        .filter(workload -> workload.connection().equals(name))
                        .toList();
                Map<String, Sighting> sightings =
                    sources
                        .of(name)
                        .read(
                            workloads.stream()
                                .flatMap(workload -> workload.queues().stream())
                                .toList(),
                            Instant.now());
                workloads.forEach(workload -> describe(workload, config, sightings, out));
              });
    }
    if (failures > 0) {
      terminal()
          .err()
          .println(
              "queue-autoscale: the config is valid, but "
                  + Figures.count(failures, "check")
                  + " failed");
      return 1;
    }
    out.println("\nAll is well.");
    return 0;
  }

  private String cluster(Config config) throws IOException {
    String mode = config.cluster().settings().enabled() ? "on" : "off";
    if (config.cluster().redis().isEmpty()) {
      return mode;
    }
    try (CoordinationStore store = Adapters.sharedStore(config.cluster())) {
      Roster roster = store.roster();
      return Admission.objection(config, roster)
          .map(this::failed)
          .orElse(
              mode
                  + ", "
                  + config.cluster().redis().get()
                  + ", "
                  + Figures.count(roster.members().size(), "manager")
                  + " running");
    } catch (StoreException e) {
      return failed(String.valueOf(e.getMessage()));
    }
  }

  private void describe(
      Workload workload, Config config, Map<String, Sighting> sightings, PrintWriter out) {
    out.println("\n  " + Names.of(workload.kind()) + " " + workload.name());
    for (String queue : workload.queues()) {
      Sighting sighting = sightings.get(queue);
      out.println(
          "    "
              + queue
              + ": "
              + (sighting instanceof Sighting.Seen seen
                  ? Figures.count(seen.reading().backlog(), "job")
                      + " waiting"
                      + absence(workload, seen.reading(), config)
                  : failed(((Sighting.Blind) requireNonNull(sighting)).reason())));
    }
    out.println(
        "    command: "
            + config.commandsAsWritten().get(workload.name())
            + "  # "
            + Programs.find(workload.command()).map(Path::toString).orElse(""));
    out.println("    directory: " + workload.command().directory());
    if (!workload.command().environment().isEmpty()) {
      out.println(
          "    env: "
              + new TreeSet<>(workload.command().environment().keySet())
              + "  # values hidden");
    }
    SettingsText.of(workload.settings()).forEach(line -> out.println("    " + line));
  }

  /** Redis drops a list that is empty, so a mistyped name looks the same as an idle queue. */
  private static String absence(Workload workload, QueueReading reading, Config config) {
    return reading.backlog() == 0
            && config.connections().get(workload.connection()) instanceof ConnectionConfig.RedisList
        ? " (no such key; if jobs should be there, check its name, prefix and database)"
        : "";
  }

  private String failed(String reason) {
    failures++;
    return "FAILED: " + Text.plain(reason);
  }
}
