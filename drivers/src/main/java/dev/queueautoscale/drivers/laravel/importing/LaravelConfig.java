package dev.queueautoscale.drivers.laravel.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.formats.text.Resource;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An app's config files, as its own PHP evaluates them. Values are {@link ConfigText}, so that what
 * came from {@code env()} is still a variable. A new app's settings stand in for a missing file.
 */
final class LaravelConfig {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
  private static final List<String> STORE_FILES = List.of("queue", "database");

  private final Path root;
  private final JsonNode evaluated;
  private final ImportContext context;
  private final JsonNode stock = parse(Resource.text(LaravelConfig.class, "new-app.json"));

  private LaravelConfig(Path root, JsonNode evaluated, ImportContext context) {
    this.root = root;
    this.evaluated = evaluated;
    this.context = context;
  }

  /** Fails if the {@code horizon} file can't be evaluated. The others are only noted. */
  static LaravelConfig of(Program app, Path root, Optional<Path> horizon, ImportContext context) {
    if (horizon.isEmpty()
        && Stream.of("config/queue.php", "config/database.php", "vendor/laravel/framework/config")
            .noneMatch(path -> Files.exists(root.resolve(path)))) {
      return new LaravelConfig(root, MissingNode.getInstance(), context);
    }
    Path main = horizon.orElse(root.resolve("config/queue.php"));
    ImportContext.Run run = evaluate(app, root, horizon, context);
    JsonNode answer =
        run.outcome() instanceof ProgramRunner.Exited exited
            ? parse(new String(exited.output(), UTF_8))
            : MissingNode.getInstance();
    for (String file :
        horizon.isPresent() ? List.of("horizon", "queue", "database") : STORE_FILES) {
      JsonNode error = answer.path("errors").path(file);
      if (answer.isObject() && error.isMissingNode()) {
        continue;
      }
      Origin origin =
          new Origin(
              Path.of(error.path("file").asText(main.toString())), error.path("line").asInt(), "");
      String cause = cause(error, run);
      if (file.equals("horizon")) {
        throw origin.problem(cause);
      }
      context.note(origin, cause + ". A new app's settings are assumed");
    }
    return new LaravelConfig(root, answer.path("config"), context);
  }

  Path root() {
    return root;
  }

  /** Of the whole app, so it is said once however many programs there are. */
  void note(String text) {
    context.note(Origin.of(root), text);
  }

  /** Whether the file is the app's own, and not a stand-in. */
  boolean has(String file) {
    return evaluated.has(file);
  }

  JsonNode file(String name) {
    return has(name) ? evaluated.path(name) : stock.path(name);
  }

  JsonNode stock(String name) {
    return stock.path(name);
  }

  private static ImportContext.Run evaluate(
      Program app, Path root, Optional<Path> horizon, ImportContext context) {
    ObjectNode request = JSON.createObjectNode().put("root", root.toString());
    horizon.ifPresent(file -> request.put("horizon", file.toString()));
    // In one variable, so that an app's .env can't steer the programs that drop root.
    ObjectNode variables = request.putObject("variables");
    context.variables(app.withDirectory(root)).all().forEach(variables::put);
    String php =
        app.words().stream()
            .filter(word -> word.matches("(.*/)?php[\\d.]*"))
            .filter(word -> !word.contains("/") || Files.isExecutable(root.resolve(word)))
            .findFirst()
            .orElse("php");
    String script = Resource.text(LaravelConfig.class, "evaluate.php").substring("<?php".length());
    try {
      return context.run(
          app.withDirectory(root),
          List.of(php, "-r", script),
          Map.of("IMPORT_REQUEST", JSON.writeValueAsString(request)));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String cause(JsonNode error, ImportContext.Run run) {
    if (run.outcome() instanceof ProgramRunner.Killed) {
      return "PHP took too long over it, or printed too much";
    }
    if (error.isMissingNode()) {
      return "php could not be run on it as %s; install PHP, or name the app's user with --user"
          .formatted(run.user());
    }
    if (error.path("unreadable").asBoolean()) {
      return "can't be read by %s, whom PHP ran as; name the app's user with --user"
          .formatted(run.user());
    }
    // PHP quotes the token that it stumbles on, which may be a password.
    String message =
        error
            .path("message")
            .asText()
            .replaceAll("(?s)(identifier|string|content|integer) \".*?\"(?=,|$)", "$1");
    return "PHP says: "
        + Secrets.NONE.mask(message)
        + (message.matches("Class .* not found|Call to undefined function .*")
            ? "; run composer install"
            : "");
  }

  private static JsonNode parse(String json) {
    try {
      // PHP may print warnings of its own before the script starts.
      return JSON.readTree(json.substring(json.lastIndexOf('\0') + 1));
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}
