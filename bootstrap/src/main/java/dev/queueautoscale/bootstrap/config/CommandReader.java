package dev.queueautoscale.bootstrap.config;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.bootstrap.yaml.Section;
import dev.queueautoscale.bootstrap.yaml.Value;
import dev.queueautoscale.host.launch.Programs;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a workload's worker command over its connection's, and checks that it can be run. */
final class CommandReader {
  private static final String EXAMPLE = "command: [./worker, \"{queue}\"]";
  private static final String PLACEHOLDER = "{queue}";
  private static final Pattern CREDENTIALS = Pattern.compile("://[^/\\s]*@");

  private static final Pattern SECRET_OPTION =
      Pattern.compile(
          "(?i)((?:pass(?:word|wd)?|secret|token|key|auth)(?:=|, | ))(?!-|\\$\\{)[^\\s\\]]+");

  /** The command, and its text with no secret in it. */
  record Read(WorkerCommand command, String asWritten) {}

  private CommandReader() {}

  static void skip(Section section) {
    section.skip("command", "directory", "env");
  }

  static Optional<Read> read(
      Section workload, Section connection, List<String> queues, Path configDirectory) {
    Value where = either(workload, connection, "directory");
    Optional<Path> directory = where.isSet() ? where.path() : Optional.of(configDirectory);
    directory
        .filter(path -> !Files.isDirectory(path))
        .ifPresent(path -> where.problem("must be a directory, which " + path + " is not"));
    Map<String, String> environment = environment(connection, queues);
    environment.putAll(environment(workload, queues));

    Value command =
        either(workload, connection, "command").required(EXAMPLE + ", here or on its connection");
    List<Value> words = command.list(EXAMPLE + "; it is not a shell line");
    List<Optional<String>> texts =
        words.stream().map(word -> passable(word, word.text(), queues)).toList();
    if (command.isEmptyList()) {
      command.problem("must name a program, as in " + EXAMPLE);
    }
    if (texts.isEmpty()
        || texts.get(0).isEmpty()
        || queues.isEmpty()
        || directory.filter(Files::isDirectory).isEmpty()) {
      return Optional.empty();
    }
    WorkerCommand worker =
        new WorkerCommand(
            texts.stream().flatMap(Optional::stream).flatMap(text -> expand(text, queues)).toList(),
            directory.get(),
            environment);
    Programs.find(worker)
        .ifPresentOrElse(
            program ->
                Programs.firstLineFault(program)
                    .ifPresent(
                        fault -> command.problem("names the script " + program + ", " + fault)),
            () -> command.problem(whyNotRunnable(worker, words.get(0).asWritten())));
    String shown =
        words.stream()
            .flatMap(word -> expand(word.asWritten(), queues))
            .collect(joining(", ", "[", "]"));
    return Optional.of(new Read(worker, masked(shown)));
  }

  /** A group's queues are separate arguments where the placeholder stands alone, and else a,b. */
  private static Stream<String> expand(String argument, List<String> queues) {
    return argument.equals(PLACEHOLDER) ? queues.stream() : Stream.of(joined(argument, queues));
  }

  private static String joined(String text, List<String> queues) {
    return text.replace(PLACEHOLDER, String.join(",", queues));
  }

  private static String masked(String command) {
    return SECRET_OPTION
        .matcher(CREDENTIALS.matcher(command).replaceAll("://***@"))
        .replaceAll("$1***");
  }

  private static Value either(Section workload, Section connection, String key) {
    Value own = workload.get(key);
    Value shared = connection.get(key);
    return own.isSet() || !shared.isSet() ? own : shared;
  }

  private static Map<String, String> environment(Section section, List<String> queues) {
    Map<String, String> environment = new HashMap<>();
    section
        .block("env")
        .named()
        .forEach(
            (name, value) -> {
              if (name.isEmpty() || name.contains("=") || name.contains("\0")) {
                value.problem("is not a variable's name; write NAME: value");
              }
              passable(value, value.text(), queues)
                  .ifPresent(text -> environment.put(name, joined(text, queues)));
            });
    return environment;
  }

  /** Java would silently hand the worker question marks for what its locale can't spell. */
  private static Optional<String> passable(
      Value value, Optional<String> text, List<String> queues) {
    Charset charset =
        Runtime.version().feature() < 18
            ? Charset.defaultCharset()
            : Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
    if (text.filter(
            each -> each.contains("\0") || !charset.newEncoder().canEncode(joined(each, queues)))
        .isPresent()) {
      value.problem(
          "has characters that can't be passed to a worker in this locale; set LANG=C.UTF-8");
      return Optional.empty();
    }
    return text;
  }

  private static String whyNotRunnable(WorkerCommand worker, String written) {
    String named = "names the program '" + masked(written) + "', which ";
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
