package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.drivers.BuiltInDrivers;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.launch.HostProgramRunner;
import dev.queueautoscale.host.launch.Programs;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The config that {@code init} writes. */
public final class InitialConfig {
  /** More than this are left to discovery, which keeps the file short. */
  private static final int MOST_LISTED = 20;

  private static final String TEMPLATE =
      """
      app: %s

      connections:
        main:
          %s

      sla_defaults:
        # The SLA is a budget: to save workers, jobs will wait for part of it, typically a tenth
        # to a half. Lower it where jobs should start sooner.
        sla: {target_seconds: 30}
        # max protects whatever the workers share, such as a database.
        workers: {min: 0, max: 10}

      queues:
        %s
      """;

  /** What the user asks for. An empty {@code command} stands for the framework's usual one. */
  public record Request(
      String url, Optional<String> driver, Optional<String> prefix, List<String> command) {}

  private final StoreDetector.Result found;
  private final WorkerType workers;
  private final SafeUrl url;
  private final List<String> command;
  private final Path directory;

  private InitialConfig(Request request, Path directory, Map<String, String> environment)
      throws IOException {
    this.found =
        new StoreDetector(BuiltInDrivers.all(new HostProgramRunner()))
            .detect(request.url(), request.driver(), request.prefix());
    this.workers = found.driver().workers();
    this.url = new SafeUrl(found.url(), environment);
    this.command =
        request.command().isEmpty() ? workers.usualCommand(directory) : request.command();
    this.directory = directory;
  }

  /** Looks at the store and writes a new file. Returns what to tell the user, a line each. */
  public static List<String> write(Path file, Request request, Map<String, String> environment)
      throws IOException {
    BadInputException exists =
        new BadInputException(file + " exists already; name another file with -c");
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw exists;
    }
    InitialConfig config =
        new InitialConfig(
            request, requireNonNull(file.toAbsolutePath().normalize().getParent()), environment);
    try {
      Files.writeString(file, config.text(), StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw exists;
    } catch (IOException e) {
      throw BadInputException.cannot("write", file, e);
    }
    return config.report(file, request.command().isEmpty());
  }

  private String text() {
    return TEMPLATE.formatted(
        quoted(app()), String.join("\n    ", connection()), String.join("\n  ", queues()));
  }

  private List<String> connection() {
    String literal =
        command.stream().map(word -> word.contains("${") ? "${}" : word).collect(joining(" "));
    if (!literal.equals(CommandTemplate.masked(literal))) {
      throw new BadInputException(
          "the command seems to have a password in it; pass it as a variable, quoted from the shell, as in '${REDIS_URL}'");
    }
    List<String> lines = new ArrayList<>(List.of("driver: " + found.driver().name()));
    lines.addAll(url.lines());
    // Where a prefix has no fixed default, even an empty one must be written.
    boolean guessesPrefix =
        found.driver().keys().stream()
            .anyMatch(key -> key.name().equals("prefix") && key.defaultValue().isEmpty());
    if (!found.prefix().isEmpty() || (guessesPrefix && !found.queues().isEmpty())) {
      lines.add("prefix: " + quoted(found.prefix()));
    }
    lines.add("# The worker that you run today. {queue} becomes the queue's name.");
    lines.add("command: " + command.stream().map(TextNode::valueOf).toList());
    workers
        .urlVariable()
        .ifPresent(name -> lines.addAll(List.of("env:", "  " + name + ": " + url.whole())));
    return lines;
  }

  private List<String> queues() {
    List<String> safe =
        found.queues().stream().filter(Catalog::harmless).limit(MOST_LISTED).toList();
    List<String> lines = new ArrayList<>();
    for (String queue : safe.isEmpty() ? List.of(workers.usualQueue()) : safe) {
      lines.add(quoted(queue) + ": {}");
    }
    if (workers.isFramework()
        && command.stream().anyMatch(word -> word.contains(Placeholder.QUEUE))) {
      lines.add("# Any other queue, as it turns up. Remove this if another app shares the store.");
      lines.add("\"*\": {}");
    }
    return lines;
  }

  private List<String> report(Path file, boolean guessed) {
    String queues = Figures.count(found.queues().size(), "queue");
    List<String> lines = new ArrayList<>();
    lines.add("Wrote " + file + " for " + found.driver().name() + ", with " + queues + ".");
    url.nextStep().ifPresent(lines::add);
    if (Programs.find(new WorkerCommand(command, directory, Map.of())).isEmpty()) {
      lines.add(
          "The program '%s' is not here; set command to the worker that you run."
              .formatted(command.get(0)));
    } else if (guessed) {
      lines.add("The command is a guess; compare it with the worker that you run.");
    }
    lines.add("Next: queue-autoscale check");
    return lines;
  }

  /** JSON's quoting is YAML's too. Doubling the dollar keeps text from being read as a variable. */
  static String quoted(String text) {
    return text.matches("[a-zA-Z][\\w.-]*") && !text.matches("(?i)null")
        ? text
        : TextNode.valueOf(text.replace("${", "$${")).toString();
  }

  private String app() {
    String name =
        String.valueOf(directory.getFileName())
            .replaceAll("[^\\w.-]+", "-")
            .replaceFirst("^[\\W_]+", "");
    return name.isEmpty() ? "app" : name.substring(0, Math.min(name.length(), 64));
  }
}
