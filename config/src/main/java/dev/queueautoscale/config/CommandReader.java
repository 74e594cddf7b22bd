package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.formats.text.WorkingDirectory;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.host.launch.Programs;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a workload's command over its connection's, and checks that it can be run. */
record CommandReader(Section workload, Section connection, Path configDirectory) {
  /** The workload's own value, else its connection's. */
  Value value(Key<?> key) {
    Value own = workload.value(key);
    return own.isSet() || !connection.has(key) ? own : connection.value(key);
  }

  <T> Optional<T> find(Key<T> key) {
    return workload.has(key) ? workload.find(key) : connection.find(key);
  }

  Optional<Path> directory() {
    Value where = value(Keys.DIRECTORY);
    Optional<Path> directory = where.isSet() ? where.path() : Optional.of(configDirectory);
    if (!where.peek().startsWith("/")) {
      directory = directory.map(WorkingDirectory::asEntered);
    }
    if (directory.isPresent() && !Files.isDirectory(directory.get())) {
      where.problem("must be a directory, which " + directory.get() + " is not");
      return Optional.empty();
    }
    return directory;
  }

  Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>();
    for (Section section : List.of(connection, workload)) {
      for (Map.Entry<String, Value> variable : section.block(Keys.ENV).named().entrySet()) {
        if (!variable.getKey().matches("[^=\\x00]+")) {
          variable.getValue().problem("is not a variable's name; write NAME: value");
        }
        variable.getValue().text().ifPresent(text -> environment.put(variable.getKey(), text));
      }
    }
    return environment;
  }

  /** For a reader that needs no secret and no program, and so finds no fault with either. */
  WorkerApp peekApp(Map<String, String> inherited) {
    Map<String, String> environment = new HashMap<>(inherited);
    for (Section section : List.of(connection, workload)) {
      section.block(Keys.ENV).named().forEach((name, value) -> environment.put(name, value.peek()));
    }
    Value where = value(Keys.DIRECTORY);
    Path directory = where.resolve(where.peek()).orElse(configDirectory);
    return new WorkerApp(Flags.of(value(Keys.COMMAND).peekList()), directory, environment);
  }

  /** The command under {@code key}, which is tried with the {@code queues}. */
  Optional<CommandTemplate> read(
      Key<List<String>> key, WorkerType workers, List<String> queues, Accounts accounts) {
    return read(value(key), key, workers, queues, accounts);
  }

  /** The same for a {@code command} that stands in a block below. */
  Optional<CommandTemplate> read(
      Value command,
      Key<List<String>> key,
      WorkerType workers,
      List<String> queues,
      Accounts accounts) {
    String example = key.type().listExample().orElseThrow();
    Optional<Path> directory = directory();
    Map<String, String> environment = environment();
    CommandTemplate.Options options = new ProcessOptionsReader(this, accounts).read(workers);
    if (!command.isSet()) {
      command.missing(example + (workload.equals(connection) ? "" : ", here or on its connection"));
    } else if (command.isEmptyList()) {
      command.problem("must name a program, as in " + example);
    }
    List<Value> words = command.list(example + "; it is not a shell line");
    List<String> texts = words.stream().flatMap(word -> word.text().stream()).toList();
    if (words.isEmpty()
        || words.get(0).text().isEmpty()
        || queues.isEmpty()
        || directory.isEmpty()) {
      return Optional.empty();
    }
    List<String> written = words.stream().map(Value::asWritten).toList();
    CommandTemplate template =
        new CommandTemplate(workers, texts, written, directory.get(), environment, options);
    WorkerCommand tried = template.forQueues(queues).inSlot(0);
    if (tried.arguments().isEmpty()) {
      command.problem("must name a program, but its driver leaves nothing of it");
      return Optional.empty();
    }
    if (!Programs.passable(tried)) {
      command.problem(
          "or its env has characters that can't be passed to a worker in this locale; set LANG=C.UTF-8");
      return Optional.empty();
    }
    Optional<Path> program = Programs.find(tried);
    if (program.isEmpty()) {
      command.problem(
          "names the program '%s', which %s"
              .formatted(
                  CommandTemplate.masked(written.get(0)), whyNotFound(tried, written.get(0))));
    }
    program
        .flatMap(Programs::firstLineFault)
        .ifPresent(fault -> command.problem("names the script " + program.get() + ", " + fault));
    return Optional.of(template);
  }

  private static String whyNotFound(WorkerCommand worker, String written) {
    if (worker.program().contains(" ")) {
      return "was not found; make each argument an item of its own";
    }
    boolean exists = Files.isRegularFile(worker.directory().resolve(worker.program()));
    if (!worker.program().contains("/")) {
      return "is not on PATH; "
          + (exists ? "write it as ./" + written : "install it, or give its path");
    }
    return exists
        ? "is not executable; chmod +x it"
        : "was not found from " + worker.directory() + "; mend the path, or set directory";
  }
}
