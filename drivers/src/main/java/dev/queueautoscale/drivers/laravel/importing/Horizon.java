package dev.queueautoscale.drivers.laravel.importing;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.drivers.api.importing.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the supervisors in an app's horizon.php into pools of {@code queue:work}. */
final class Horizon {
  /** Those that are options of {@code queue:work}, where zero is the default of both. */
  private static final List<String> OPTIONS = List.of("backoff", "max-jobs", "max-time", "rest");

  /** Those for which zero is a choice. */
  private static final List<String> LIMITS = List.of("memory", "sleep", "timeout");

  private final Path file;
  private final Program artisan;
  private final ImportContext context;
  private final LaravelConfig config;
  private final List<String> lines;

  /** The words of {@code artisan} end where the name of its command would follow. */
  Horizon(Path file, Program artisan, Path root, ImportContext context) {
    this.file = file;
    this.artisan = artisan;
    this.context = context;
    this.lines =
        WorkerApp.text(file)
            .orElseThrow(
                () ->
                    artisan
                        .origin()
                        .problem(
                            "needs " + file + ", which can't be read; run init where the app is"))
            .lines()
            .toList();
    this.config = LaravelConfig.of(artisan, root, Optional.of(file), context);
  }

  List<ImportedPool> pools(Optional<String> environment) {
    AppVariables variables = context.variables(artisan);
    JsonNode settings = config.file("horizon");
    String stage =
        environment
            .or(() -> Optional.ofNullable(settings.path("env").textValue()))
            .map(variables::value)
            .or(() -> variables.get("APP_ENV"))
            .orElse("production");
    List<String> stages = new ArrayList<>();
    settings.path("environments").fieldNames().forEachRemaining(stages::add);
    if (stages.isEmpty()) {
      throw Origin.of(file).problem("returns no 'environments', as a horizon.php does");
    }
    String chosen =
        stages.stream()
            .filter(pattern -> Glob.matches(pattern, stage))
            .findFirst()
            .orElseThrow(
                () ->
                    Origin.of(file)
                        .at(lineOf("environments", 0))
                        .problem(
                            "has no environment '%s'; set APP_ENV to one of %s, and run init again"
                                .formatted(stage, String.join(", ", stages))));
    context.note(
        Origin.of(file),
        "the environment '%s' is imported. Horizon's dashboard, metrics and notifications end with its workers"
            .formatted(chosen));
    List<ImportedPool> pools = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry :
        settings.path("environments").path(chosen).properties()) {
      int line = lineOf(entry.getKey(), lineOf(chosen, 0));
      Program program = artisan.from(new Origin(file, line, entry.getKey()));
      pools.addAll(new Supervisor(program, entry.getValue()).pools());
    }
    return pools;
  }

  /** PHP doesn't tell where a key is, so this is the first mention after a line, or 0. */
  private int lineOf(String key, int after) {
    for (int at = after; at < lines.size(); at++) {
      if (lines.get(at).replace('"', '\'').matches("\\s*'" + Pattern.quote(key) + "'\\s*=>.*")) {
        return at + 1;
      }
    }
    return 0;
  }

  /** Each option is removed as it is used, which leaves those to be listed. */
  private final class Supervisor {
    private final Program program;
    private final AppVariables variables;
    private final Map<String, JsonNode> options = new LinkedHashMap<>();

    Supervisor(Program program, JsonNode settings) {
      this.program = program;
      this.variables = context.variables(program);
      // Horizon takes max_processes as well as maxProcesses.
      for (Map.Entry<String, JsonNode> option : settings.properties()) {
        String key =
            option.getKey().replaceAll("(?<=[a-z])(?=[A-Z])|_", "-").toLowerCase(Locale.ROOT);
        options.put(
            key.replaceFirst("^processes$", "max-processes").replace("max-tries", "tries"),
            option.getValue());
      }
    }

    List<ImportedPool> pools() {
      String max = take("max-processes").orElse("1");

      String name =
          take("connection").orElseThrow(() -> program.origin().problem("names no connection"));
      QueueConnection connection =
          new QueueConnection(config, Optional.of(variables.value(name)), variables);
      List<String> queues = queues().orElseGet(connection::queues);
      String balance = take("balance").map(variables::peek).orElse("");
      boolean apart = balance.matches("auto|simple") && queues.size() > 1;
      ImportedPool.Size size = size(max, apart ? queues.size() : 1, balance.equals("simple"));
      Program worker = worker(name);
      if (!options.isEmpty()) {
        note("not carried over: " + String.join(", ", options.keySet()));
      }
      List<ImportedPool> pools = new ArrayList<>();
      for (Store store : connection.store(this::note).stream().toList()) {
        for (List<String> own : apart ? queues.stream().map(List::of).toList() : List.of(queues)) {
          pools.add(new ImportedPool(worker, store, own, size, longWait(name, own)));
        }
      }
      return pools;
    }

    private Optional<List<String>> queues() {
      List<String> queues = new ArrayList<>();
      for (String text : takeAll("queue")) {
        queues.addAll(variables.items(text, ","));
      }
      return Optional.of(queues.stream().distinct().toList()).filter(not(List::isEmpty));
    }

    /** The minimum is for each pool, and the maximum for all of them. */
    private ImportedPool.Size size(String max, int pools, boolean evenly) {
      int most = variables.count("maxProcesses", max);
      Optional<String> min = take("min-processes");
      if (min.isPresent() && (long) variables.count("minProcesses", min.get()) * pools > most) {
        note("minProcesses is left out, since its queues together would pass maxProcesses");
        min = Optional.empty();
      }
      if (pools == 1) {
        return new ImportedPool.Size(min, Optional.of(max), Optional.empty());
      }
      String each = evenly ? String.valueOf((most + pools - 1) / pools) : max;
      return new ImportedPool.Size(min, Optional.of(each), Optional.of(max));
    }

    private Program worker(String connection) {
      List<String> words = new ArrayList<>(program.words());
      words.addAll(List.of("queue:work", connection, "--queue=" + Placeholder.QUEUE));
      // Horizon retries for ever by default, whereas queue:work tries once.
      words.add("--tries=" + take("tries").orElse("0"));
      for (String option : LIMITS) {
        take(option).ifPresent(text -> words.add("--" + option + "=" + text));
      }
      for (String option : OPTIONS) {
        take(option)
            .filter(not("0"::equals))
            .ifPresent(text -> words.add("--" + option + "=" + text));
      }
      take("workers-name").ifPresent(text -> words.add("--name=" + text));
      if (take("force").map(variables::peek).filter(text -> text.matches("true|1")).isPresent()) {
        words.add("--force");
      }
      Program.Launch launch =
          take("nice")
              .filter(not("0"::equals))
              .map(program.launch()::withNice)
              .orElse(program.launch());
      return program.withWords(words).withLaunch(launch);
    }

    /** The wait at which Horizon would warn, where 0 means never. */
    private Optional<String> longWait(String connection, List<String> queues) {
      JsonNode waits = config.file("horizon").path("waits");
      return Stream.concat(Stream.of(String.join(",", queues)), queues.stream())
          .map(name -> waits.path(variables.peek(connection + ":" + name)).asText())
          .filter(seconds -> variables.peek(seconds).matches("[1-9]\\d{0,5}"))
          .min(Comparator.comparing(seconds -> Integer.valueOf(variables.peek(seconds))));
    }

    private Optional<String> take(String key) {
      return Optional.of(String.join(",", takeAll(key))).filter(not(String::isEmpty));
    }

    private List<String> takeAll(String key) {
      JsonNode node = requireNonNullElse(options.remove(key), NullNode.getInstance());
      List<String> texts = new ArrayList<>();
      for (JsonNode item : node.isContainerNode() ? node : List.of(node)) {
        if (!item.isNull()) {
          texts.add(item.asText());
        }
      }
      return texts;
    }

    private void note(String text) {
      context.note(program.origin(), text);
    }
  }
}
