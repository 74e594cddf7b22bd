package dev.queueautoscale.drivers.symfony;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.drivers.api.DotEnv;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.keys.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Symfony would make of an app's files and variables, under a worker's command. */
record SymfonyApp(WorkerApp app) {
  private static final Pattern VARIABLE = Pattern.compile("%env\\((?:\\w*:)*(\\w+)\\)%");

  /** What apps call their failure transport, and its queue. */
  static final String USUAL_FAILURES = "failed";

  /** The options of {@code messenger:consume} that take no value. */
  static final String FLAGS =
      "-[vqn]|--(all|no-reset|keepalive|verbose|quiet|silent|(no-)?ansi|no-interaction|no-debug|profile)";

  /** The transports that the command names. */
  List<String> consumed() {
    List<String> words =
        app.flags().words().stream().takeWhile(word -> !word.matches("[;&|]+|\\d?>.*")).toList();
    return Arguments.after("messenger:consume", words)
        .map(arguments -> arguments.takeOperands(FLAGS))
        .orElse(List.of())
        .stream()
        .map(word -> word.replaceAll("[\"';]", ""))
        .toList();
  }

  /** The environment's, over those of the four files that Symfony reads in turn. */
  Map<String, String> variables() {
    String stage = stage();
    return dotEnv(".env", ".env.local", ".env." + stage, ".env." + stage + ".local");
  }

  /** By name. None if the app configures them in PHP or XML, or its file is broken. */
  Map<String, Transport> transports() {
    Map<String, String> variables = variables();
    Map<String, String> dsns = new TreeMap<>();
    Map<String, Map<String, YamlNode>> options = new HashMap<>();
    Set<String> failures = new HashSet<>(Set.of(USUAL_FAILURES));
    for (YamlNode messenger : messengerBlocks()) {
      at(messenger, "failure_transport").text().ifPresent(failures::add);
      at(messenger, "transports")
          .entries()
          .forEach(
              (name, block) -> {
                dsns.put(
                    name,
                    block.text().or(at(block, "dsn")::text).orElse(dsns.getOrDefault(name, "")));
                options
                    .computeIfAbsent(name, any -> new HashMap<>())
                    .putAll(at(block, "options").entries());
                at(block, "failure_transport").text().ifPresent(failures::add);
              });
    }
    Map<String, Transport> transports = new TreeMap<>();
    dsns.forEach(
        (name, dsn) ->
            transports.put(
                name,
                new Transport(
                    name,
                    filled(dsn, variables),
                    options.getOrDefault(name, Map.of()),
                    failures.contains(name))));
    return transports;
  }

  /** A variable that is not set, and a parameter, keep their percent signs. */
  static String filled(String text, Map<String, String> variables) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            use -> Matcher.quoteReplacement(variables.getOrDefault(use.group(1), use.group())));
  }

  /** In the order in which they overrule each other. */
  private List<YamlNode> messengerBlocks() {
    String stage = stage();
    List<YamlNode> blocks = new ArrayList<>();
    for (String directory : List.of("config/packages/", "config/packages/" + stage + "/")) {
      for (String name : List.of("framework.yaml", "messenger.yaml", "messenger.yml")) {
        YamlNode file = yaml(app.directory().resolve(directory + name));
        blocks.add(at(at(file, "framework"), "messenger"));
        blocks.add(at(at(at(file, "when@" + stage), "framework"), "messenger"));
      }
    }
    return blocks;
  }

  private String stage() {
    return app.flags()
        .value("-e", "--env")
        .or(() -> Optional.ofNullable(dotEnv(".env", ".env.local").get("APP_ENV")))
        .filter(name -> name.matches("[\\w-]+"))
        .orElse("dev");
  }

  private Map<String, String> dotEnv(String... files) {
    return DotEnv.parse(
        Stream.of(files)
            .flatMap(name -> WorkerApp.text(app.directory().resolve(name)).stream())
            .collect(joining("\n")),
        app.environment());
  }

  private static YamlNode yaml(Path file) {
    try {
      return WorkerApp.text(file).map(text -> YamlNode.parse(file, text)).orElse(YamlNode.MISSING);
    } catch (BadInputException e) {
      return YamlNode.MISSING;
    }
  }

  private static YamlNode at(YamlNode block, String key) {
    return block.entries().getOrDefault(key, YamlNode.MISSING);
  }
}
