package dev.queueautoscale.config.check;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConnectionConfig;
import dev.queueautoscale.config.Pooling;
import dev.queueautoscale.config.SettingsText;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.host.launch.Programs;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads one connection's queues once, and shows each with its command, traps and settings. */
public final class ConnectionCheck {
  /** Of discovery, each of which looks at a few thousand keys. */
  private static final int STEPS = 20;

  private static final int MOST_LISTED = 20;

  private final Config config;
  private final String name;
  private final ConnectionConfig connection;
  private final Findings findings;

  public ConnectionCheck(Config config, String name, Findings findings) {
    this.config = config;
    this.name = name;
    this.connection = requireNonNull(config.connections().get(name));
    this.findings = findings;
  }

  public void run() {
    findings.say("");
    findings.say("connection " + name + ": " + Names.of(connection.driver()) + ", " + connection);
    List<Pooling> poolings =
        config.poolings().stream().filter(pooling -> pooling.connection().equals(name)).toList();
    List<String> named =
        poolings.stream()
            .flatMap(pooling -> pooling.queues().stream())
            .filter(queue -> !Glob.isPattern(queue))
            .toList();
    List<String> patterns =
        poolings.stream()
            .flatMap(pooling -> pooling.queues().stream())
            .filter(Glob::isPattern)
            .toList();
    try (QueueSource source = connection.open()) {
      Set<String> discovered = discover(source, patterns);
      List<String> queues = Stream.concat(named.stream(), discovered.stream()).toList();
      Map<String, ReadResult> results =
          queues.isEmpty() ? Map.of() : source.read(queues, Instant.now());
      NearMatches near =
          new NearMatches(
              connection, results.values().stream().anyMatch(ReadResult.Blind.class::isInstance));
      for (Pooling pooling : poolings) {
        boolean pattern = pooling.queues().stream().anyMatch(Glob::isPattern);
        findings.say("");
        findings.say(
            "  "
                + (pattern
                    ? "pattern "
                    : pooling.queues().equals(List.of(pooling.name())) ? "queue " : "group ")
                + pooling.name());
        List<String> own =
            pattern
                ? discovered.stream().filter(queue -> Glob.matches(pooling.name(), queue)).toList()
                : pooling.queues();
        own.forEach(discovered::remove);
        own.forEach(queue -> describe(queue, requireNonNull(results.get(queue)), near));
        if (own.isEmpty()) {
          findings.say("    no queue has jobs now");
          near.otherPrefixes().ifPresent(text -> findings.say("    " + findings.warned(text)));
        }
        describe(pooling, poolings.size() > 1);
      }
      List<String> others =
          near.queues().stream()
              .filter(
                  queue ->
                      !named.contains(queue) && config.catalog().nameFor(name, queue).isEmpty())
              .limit(MOST_LISTED)
              .toList();
      if (connection.driver().isFramework() && !others.isEmpty()) {
        findings.say("");
        findings.say("  not scaled: " + String.join(", ", others));
      }
    }
  }

  private Set<String> discover(QueueSource source, List<String> patterns) {
    Set<String> queues = new TreeSet<>();
    Instant now = Instant.now();
    for (int step = 0; step < STEPS && !patterns.isEmpty(); step++) {
      DiscoveryResult found = source.discover(patterns, now);
      found.queues().stream()
          .filter(queue -> config.catalog().nameFor(name, queue).isPresent())
          .forEach(queues::add);
      if (found.failure().isPresent()) {
        findings.say("  " + findings.failed(found.failure().get()));
        break;
      }
    }
    queues.stream()
        .filter(queue -> !Catalog.harmless(queue))
        .limit(MOST_LISTED)
        .forEach(
            queue ->
                findings.say(
                    "  "
                        + findings.warned(
                            "the queue '"
                                + queue
                                + "' will be left alone, since its name is not safe in a command")));
    queues.removeIf(queue -> !Catalog.harmless(queue));
    return queues;
  }

  private void describe(String queue, ReadResult result, NearMatches near) {
    if (!(result instanceof ReadResult.Seen seen)) {
      findings.say("    " + queue + ": " + findings.failed(((ReadResult.Blind) result).reason()));
      return;
    }
    QueueReading reading = seen.reading();
    findings.say(
        "    "
            + queue
            + ": "
            + Figures.count(reading.backlog(), "job")
            + " waiting"
            + (reading.hints().delayed() > 0 ? ", " + reading.hints().delayed() + " delayed" : "")
            + (reading.inFlight().orElse(0) > 0
                ? ", " + reading.inFlight().getAsLong() + " running"
                : "")
            + (reading.paused() ? ", paused" : ""));
    if (reading.backlog() == 0 && !reading.hasJobs() && reading.hints().delayed() == 0) {
      near.absence(queue).ifPresent(text -> findings.say("      " + text));
      near.of(queue).ifPresent(text -> findings.say("      " + findings.warned(text)));
    }
  }

  private void describe(Pooling pooling, boolean amongOthers) {
    List<String> queues =
        pooling.queues().stream()
            .map(queue -> Glob.isPattern(queue) ? Driver.PLACEHOLDER : queue)
            .toList();
    WorkerCommand command = pooling.command().forQueues(queues);
    findings.say(
        "    command: "
            + pooling.command().shown(queues)
            + "  # "
            + Programs.find(command).map(Path::toString).orElse(""));
    pooling.traps().forEach(trap -> findings.say("      " + findings.warned(trap.text())));
    if (amongOthers
        && !pooling.command().takesQueue()
        && config.poolings().stream()
                .filter(other -> other.command().equals(pooling.command()))
                .count()
            > 1) {
      findings.say(
          "      "
              + findings.warned(
                  "other queues have this same command, and it has no {queue}, so its workers can't know which is theirs"));
    }
    findings.say("    directory: " + command.directory());
    if (!command.environment().isEmpty()) {
      findings.say(
          "    env: " + new TreeSet<>(command.environment().keySet()) + "  # values hidden");
    }
    SettingsText.of(pooling.settings()).forEach(line -> findings.say("    " + line));
  }
}
