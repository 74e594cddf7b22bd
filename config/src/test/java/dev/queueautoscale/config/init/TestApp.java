package dev.queueautoscale.config.init;

import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConfigLoader;
import dev.queueautoscale.config.WorkloadConfig;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An app's directory, in which {@code init} is run and its config loaded. */
final class TestApp {
  final Path directory;
  final Map<String, String> environment = new HashMap<>();
  Optional<String> url = Optional.empty();
  Optional<String> managementUrl = Optional.empty();

  TestApp(Path directory) {
    this.directory = directory;
  }

  /** <code>&#64;APP</code> in the text stands for the directory. */
  TestApp file(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text.replace("@APP", directory.toString()));
    return this;
  }

  /** What the user is told. */
  String init(String... from) throws IOException {
    List<Path> files = Stream.of(from).map(directory::resolve).toList();
    var request =
        new InitialConfig.Request(
            files,
            url,
            managementUrl,
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of());
    return String.join("\n", InitialConfig.write(configFile(), request, environment));
  }

  Path configFile() {
    return directory.resolve("queue-autoscale.yaml");
  }

  String written() throws IOException {
    return Files.readString(configFile());
  }

  /** As {@code check} loads it, but with an empty script for each program. */
  Config load() throws IOException {
    Pattern program = Pattern.compile("(?<=command: \\[)\"?(?:\\./)?([\\w./-]+)\"?");
    for (MatchResult found : program.matcher(written()).results().toList()) {
      Path script = directory.resolve(found.group(1));
      if (script.startsWith(directory)) {
        file(script.toString(), "#!/bin/sh\n");
        script.toFile().setExecutable(true);
      }
    }
    String text =
        program
            .matcher(written())
            .replaceAll(found -> directory.resolve(found.group(1)).toString());
    file("loaded.yaml", text + "state_dir: state\n");
    try (Config config = new ConfigLoader(directory.resolve("loaded.yaml"), environment).whole()) {
      return config;
    }
  }

  /**
   * Each workload's name, bounds and command, with its queues filled in and no generated node name.
   */
  List<String> pools() throws IOException {
    List<String> pools = new ArrayList<>();
    for (WorkloadConfig workload : load().workloads()) {
      WorkerSettings workers = workload.settings().workers();
      String command =
          String.join(" ", workload.command().forQueues(workload.queues()).arguments());
      pools.add(
          "%s %d-%d: %s"
              .formatted(
                  workload.name(),
                  workers.min(),
                  workers.max(),
                  command.replace(directory + "/", "").replaceFirst(" --hostname=\\S+", "")));
    }
    return pools;
  }
}
