package dev.queueautoscale.config.init;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.config.CommandTemplate;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.host.launch.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The config that {@code init} writes. */
public final class Draft {
  public static final List<Driver> DRIVERS =
      List.of(
          Driver.LARAVEL_REDIS,
          Driver.LARAVEL_DATABASE,
          Driver.SIDEKIQ,
          Driver.CELERY,
          Driver.BULLMQ,
          Driver.RQ,
          Driver.REDIS_STREAM,
          Driver.REDIS_LIST);

  /** More than this are left to discovery, which keeps the file short. */
  private static final int MOST_LISTED = 20;

  private final Scouting.Result found;
  private final SafeUrl url;
  private final List<String> command;
  private final boolean guessed;
  private final Path directory;

  /** An empty {@code command} stands for the framework's usual one, run in {@code directory}. */
  public Draft(Scouting.Result found, SafeUrl url, List<String> command, Path directory) {
    this.found = found;
    this.url = url;
    this.guessed = command.isEmpty();
    this.command = guessed ? usualCommand(found.driver(), directory) : command;
    this.directory = directory;
    String written =
        this.command.stream()
            .map(argument -> argument.contains("${") ? "${}" : argument)
            .collect(joining(" "));
    if (!written.equals(CommandTemplate.masked(written))) {
      throw new BadInputException(
          "the command seems to have a password in it; pass it as a variable, quoted from the shell, as in '${REDIS_URL}'");
    }
  }

  public String text() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "app: " + quoted(app()),
                "",
                "connections:",
                "  main:",
                "    driver: " + Names.of(found.driver())));
    url.lines().forEach(line -> lines.add("    " + line));
    if (!found.prefix().isEmpty()
        || (found.driver() == Driver.LARAVEL_REDIS && !found.queues().isEmpty())) {
      lines.add("    prefix: " + quoted(found.prefix()));
    }
    lines.add("    # The worker that you run today. {queue} becomes the queue's name.");
    lines.add(
        "    command: "
            + command.stream()
                .map(argument -> TextNode.valueOf(argument).toString())
                .collect(joining(", ", "[", "]")));
    if (found.driver() == Driver.RQ) {
      lines.addAll(List.of("    env:", "      RQ_REDIS_URL: " + url.whole()));
    }
    lines.addAll(
        List.of(
            "",
            "sla_defaults:",
            "  # The SLA is a budget: to save workers, jobs will wait for part of it, typically a tenth",
            "  # to a half. Lower it where jobs should start sooner.",
            "  sla: {target_seconds: 30}",
            "  # max protects whatever the workers share, such as a database.",
            "  workers: {min: 0, max: 10}",
            "",
            "queues:"));
    listed().forEach(queue -> lines.add("  " + quoted(queue) + ": {}"));
    if (found.driver().isFramework() && takesQueue()) {
      lines.add(
          "  # Any other queue, as it turns up. Remove this if another app shares the store.");
      lines.add("  \"*\": {}");
    }
    return String.join("\n", lines) + "\n";
  }

  public List<String> nextSteps() {
    List<String> steps = new ArrayList<>(url.nextStep().stream().toList());
    if (Programs.find(new WorkerCommand(command, directory, Map.of())).isEmpty()) {
      steps.add(
          "The program '"
              + command.get(0)
              + "' is not here; set command to the worker that you run.");
    } else if (guessed) {
      steps.add("The command is a guess; compare it with the worker that you run.");
    }
    steps.add("Next: queue-autoscale check");
    return steps;
  }

  /** JSON's quoting is YAML's too. Doubling the dollar keeps text from being read as a variable. */
  static String quoted(String text) {
    return text.matches("[a-zA-Z][\\w.-]*") && !text.matches("(?i)null")
        ? text
        : TextNode.valueOf(text.replace("${", "$${")).toString();
  }

  private boolean takesQueue() {
    return command.stream().anyMatch(argument -> argument.contains(Driver.PLACEHOLDER));
  }

  private List<String> listed() {
    List<String> safe =
        found.queues().stream().filter(Catalog::harmless).distinct().limit(MOST_LISTED).toList();
    return safe.isEmpty() ? List.of(found.driver() == Driver.CELERY ? "celery" : "default") : safe;
  }

  private String app() {
    String name =
        String.valueOf(directory.getFileName())
            .replaceAll("[^\\w.-]+", "-")
            .replaceFirst("^[\\W_]+", "");
    return name.isEmpty() ? "app" : name.substring(0, Math.min(name.length(), 64));
  }

  private static List<String> usualCommand(Driver driver, Path directory) {
    return switch (driver) {
      case LARAVEL_REDIS ->
          List.of("php", "artisan", "queue:work", "redis", "--queue={queue}", "--sleep=1");
      case LARAVEL_DATABASE ->
          List.of("php", "artisan", "queue:work", "database", "--queue={queue}", "--sleep=1");
      case SIDEKIQ ->
          Files.exists(directory.resolve("Gemfile"))
              ? List.of("bundle", "exec", "sidekiq", "-c", "5", "-q", "{queue}")
              : List.of("sidekiq", "-c", "5", "-q", "{queue}");
      case CELERY ->
          List.of(
              "celery",
              "-A",
              "app",
              "worker",
              "--concurrency=1",
              "--prefetch-multiplier=1",
              "-Q",
              "{queue}");
      case RQ -> List.of("rq", "worker", "--with-scheduler", "{queue}");
      case BULLMQ -> List.of("node", "worker.js", "{queue}");
      default -> List.of("./worker", "{queue}");
    };
  }
}
