package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppFiles;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.drivers.store.SqsConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a Python project's source says of its Celery app. None of it is run. */
final class CeleryProject {
  private static final int DEPTH = 4;
  private static final Pattern SOURCES =
      Pattern.compile(
          "(.*/)?((\\w*(celery|settings|config|worker)\\w*|tasks|app|main|__init__)|settings/\\w+)\\.py");
  private static final Pattern NOT_FOR_SERVERS =
      Pattern.compile("(.*_)?(dev|development|local|tests?|testing)(_.*)?\\.py");
  private static final Pattern APP =
      Pattern.compile("(?m)^\\w+(?: *: *\\w+)? *= *(?:celery\\.)?Celery\\(");
  private static final Pattern DEFAULT_QUEUE =
      Pattern.compile("(?im)^[^#\\n]{0,200}default_queue[\"']? *[=:] *(?:[\"']([\\w.:-]+)[\"'])?");
  private static final Pattern QUEUES =
      Pattern.compile("(?im)^[^#\\n]{0,200}(?:task|celery)_queues[\"']? *[=:]");

  private static final Pattern PREFIX =
      Pattern.compile("(?m)^[^#\\n]{0,200}global_keyprefix[\"']? *[=:] *[\"']([^\"'$\\n]+)[\"']");

  private static final Pattern SQS_PREFIX =
      Pattern.compile("(?m)^[^#\\n]{0,200}queue_name_prefix[\"']? *[=:] *[\"']([\\w.-]+)[\"']");
  private static final Pattern REGION =
      Pattern.compile("(?m)^[^#\\n]{0,200}[\"']region[\"'] *: *[\"']([a-z\\d-]+)[\"']");
  private static final Pattern SEPARATOR =
      Pattern.compile("(?m)^[^#\\n]{0,200}[\"']sep[\"'] *: *[\"']([^\"'$\\\\\\n]+)[\"']");
  private static final Pattern STEPS =
      Pattern.compile("(?m)^[^#\\n]{0,200}priority_steps[\"']? *[=:] *((?s:.{1,200}))");
  private static final Pattern RANGE =
      Pattern.compile("(?:list\\(|tuple\\()?range\\((?:(?<from>\\d{1,2}), *)?(?<to>\\d{1,2})\\)");
  private static final Pattern NUMBERS = Pattern.compile("[\\[(][\\d,\\s]+[\\])]");
  private static final Pattern ACKS_LATE =
      Pattern.compile("(?im)^[^#\\n]{0,200}(?:task|celery)_acks_late[\"']? *[=:] *(True)\\b");
  private static final Pattern CONCURRENCY =
      Pattern.compile(
          "(?im)^[^#\\n]{0,200}(?:worker|celeryd)_concurrency[\"']? *[=:] *([1-9]\\d{0,3}) *(?:[,)}#]|$)");

  private final Path directory;
  private final Map<Path, String> sources = new LinkedHashMap<>();

  CeleryProject(Path directory) {
    this.directory = directory;
    List<Path> files = new ArrayList<>(AppFiles.find(directory, DEPTH, SOURCES));
    files.removeIf(file -> NOT_FOR_SERVERS.matcher(String.valueOf(file.getFileName())).matches());
    files.sort(Comparator.comparing(file -> !String.valueOf(file.getFileName()).contains("prod")));
    for (Path file : files) {
      WorkerApp.text(file)
          .filter(text -> Pattern.compile("(?i)celery|broker_url|task_").matcher(text).find())
          .ifPresent(text -> sources.put(file, text));
    }
  }

  /** The module that makes the app, as {@code -A} takes it. */
  Optional<String> module() {
    for (Map.Entry<Path, String> source : sources.entrySet()) {
      if (APP.matcher(source.getValue()).find()) {
        String path = directory.relativize(source.getKey()).toString();
        return Optional.of(path.replaceFirst("(/celery|/__init__)?\\.py$", "").replace('/', '.'));
      }
    }
    return Optional.empty();
  }

  Optional<Store> broker(String driver, AppVariables variables) {
    for (Path file : sources.keySet()) {
      Optional<String> url = AppFiles.urlIn(file, "(?i:broker(?:_url)?)[\"']? *[=:]", variables);
      if (url.isPresent()) {
        return Optional.of(Store.at(driver, url.get()).doubting("url is read from " + file));
      }
    }
    return Optional.empty();
  }

  /** With the settings that say where the app's tasks lie, and what a held one means. */
  Store configured(Store store, AppVariables variables, Consumer<String> note) {
    return switch (Broker.of(variables.peek(store.url()))) {
      case REDIS -> onRedis(store, note);
      case RABBITMQ -> store;
      case SQS -> onSqs(store);
    };
  }

  private Store onSqs(Store store) {
    Store prefixed =
        first(SQS_PREFIX).map(prefix -> store.with(Store.PREFIX, prefix)).orElse(store);
    return first(REGION)
        .map(region -> prefixed.with(SqsConnection.REGION.name(), region))
        .orElse(prefixed);
  }

  private Store onRedis(Store store, Consumer<String> note) {
    Store known = first(PREFIX).map(prefix -> store.with(Store.PREFIX, prefix)).orElse(store);
    if (first(ACKS_LATE).isPresent()) {
      known = known.with("acks_late", "true");
    }
    Optional<String> separator = first(SEPARATOR);
    if (separator.isPresent()) {
      known = known.with("priority_separator", separator.get());
    }
    Optional<List<Integer>> steps = first(STEPS).map(CeleryProject::numbers);
    if (steps.filter(List::isEmpty).isPresent()) {
      note.accept(
          "priority_steps takes code to read; set it, or tasks with a priority may be missed");
    } else if (steps.isPresent()) {
      known = known.with("priority_steps", steps.get());
    }
    return known;
  }

  /** The setting {@code worker_concurrency}, where it is a number. */
  Optional<String> concurrency() {
    return first(CONCURRENCY);
  }

  private Optional<String> first(Pattern setting) {
    return sources.values().stream()
        .flatMap(text -> setting.matcher(text).results())
        .map(found -> found.group(1))
        .findFirst();
  }

  /** Of a Python list or range at the start of the code. None for anything else. */
  private static List<Integer> numbers(String code) {
    Matcher range = RANGE.matcher(code);
    if (range.lookingAt()) {
      int from = Integer.parseInt(Objects.requireNonNullElse(range.group("from"), "0"));
      return IntStream.range(from, Integer.parseInt(range.group("to"))).boxed().toList();
    }
    Matcher list = NUMBERS.matcher(code);
    return list.lookingAt()
        ? Pattern.compile("\\d{1,3}")
            .matcher(list.group())
            .results()
            .map(number -> Integer.valueOf(number.group()))
            .toList()
        : List.of();
  }

  String defaultQueue() {
    return defaultQueues().flatMap(Optional::stream).findFirst().orElse("celery");
  }

  /** Whether a worker without {@code -Q} surely takes the {@link #defaultQueue} and no other. */
  boolean hasOneQueue() {
    return module().isPresent()
        && defaultQueues().allMatch(Optional::isPresent)
        && sources.values().stream().noneMatch(QUEUES.asPredicate());
  }

  /** One for each place that sets it, absent where that takes code. */
  private Stream<Optional<String>> defaultQueues() {
    return sources.values().stream()
        .flatMap(text -> DEFAULT_QUEUE.matcher(text).results())
        .map(setting -> Optional.ofNullable(setting.group(1)));
  }
}
