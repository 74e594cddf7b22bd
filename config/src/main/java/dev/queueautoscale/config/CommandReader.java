package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.host.launch.Programs;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a workload's command over its connection's, and checks that it can be run. */
final class CommandReader {
  private final Section workload;
  private final Section connection;
  private final Path configDirectory;

  CommandReader(Section workload, Section connection, Path configDirectory) {
    this.workload = workload;
    this.connection = connection;
    this.configDirectory = configDirectory;
  }

  static void skip(Section section) {
    section.skip("command", "directory", "env");
  }

  static Value either(Section workload, Section connection, String key) {
    Value own = workload.get(key);
    Value shared = connection.get(key);
    return own.isSet() || !shared.isSet() ? own : shared;
  }

  Optional<Path> directory() {
    Value where = either(workload, connection, "directory");
    Optional<Path> directory = where.isSet() ? where.path() : Optional.of(configDirectory);
    directory
        .filter(path -> !Files.isDirectory(path))
        .ifPresent(path -> where.problem("must be a directory, which " + path + " is not"));
    return directory.filter(Files::isDirectory);
  }

  Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>();
    Stream.of(connection, workload)
        .distinct()
        .forEach(
            section ->
                section
                    .block("env")
                    .named()
                    .forEach(
                        (name, value) -> {
                          if (name.isEmpty() || name.contains("=") || name.contains("\0")) {
                            value.problem("is not a variable's name; write NAME: value");
                          }
                          value.text().ifPresent(text -> environment.put(name, text));
                        }));
    return environment;
  }

  /** The command under {@code key}, which is tried with the {@code queues}. */
  Optional<CommandTemplate> read(String key, Driver driver, List<String> queues) {
    String example = key + ": [./" + (key.equals("command") ? "worker" : key) + ", \"{queue}\"]";
    Optional<Path> directory = directory();
    Map<String, String> environment = environment();
    Value command =
        either(workload, connection, key)
            .required(example + (workload.equals(connection) ? "" : ", here or on its connection"));
    List<Value> words = command.list(example + "; it is not a shell line");
    List<String> texts = words.stream().flatMap(word -> word.text().stream()).toList();
    if (command.isEmptyList()) {
      command.problem("must name a program, as in " + example);
    }
    if (words.isEmpty()
        || words.get(0).text().isEmpty()
        || queues.isEmpty()
        || directory.isEmpty()) {
      return Optional.empty();
    }
    CommandTemplate template =
        new CommandTemplate(
            driver,
            texts,
            words.stream().map(Value::asWritten).toList(),
            directory.get(),
            environment);
    WorkerCommand tried = template.forQueues(queues);
    if (!Stream.concat(tried.arguments().stream(), tried.environment().values().stream())
        .allMatch(Programs::passable)) {
      command.problem(
          "or its env has characters that can't be passed to a worker in this locale; set LANG=C.UTF-8");
      return Optional.empty();
    }
    Programs.find(tried)
        .ifPresentOrElse(
            program ->
                Programs.firstLineFault(program)
                    .ifPresent(
                        fault -> command.problem("names the script " + program + ", " + fault)),
            () -> command.problem(whyNotRunnable(tried, words.get(0).asWritten())));
    return Optional.of(template);
  }

  private static String whyNotRunnable(WorkerCommand worker, String written) {
    String named = "names the program '" + CommandTemplate.masked(written) + "', which ";
    if (worker.program().contains(" ")) {
      return named + "was not found; make each argument an item of its own";
    }
    boolean exists = Files.isRegularFile(worker.directory().resolve(worker.program()));
    if (!worker.program().contains("/")) {
      return named
          + (exists
              ? "is not on PATH; write it as ./" + written
              : "is not on PATH; install it, or give its path");
    }
    return named
        + (exists
            ? "is not executable; chmod +x it"
            : "was not found from " + worker.directory() + "; mend the path, or set directory");
  }
}
