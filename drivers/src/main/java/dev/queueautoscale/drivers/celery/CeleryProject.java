package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppFiles;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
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

  /** With the prefix of the app's keys, if it sets one. */
  Store prefixed(Store store) {
    return sources.values().stream()
        .flatMap(text -> PREFIX.matcher(text).results())
        .findFirst()
        .map(prefix -> store.with(Store.PREFIX, prefix.group(1)))
        .orElse(store);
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
