package dev.queueautoscale.drivers.laravel;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.drivers.api.DriverContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The keys that {@code queue:pause} puts in an app's cache, as does {@code down} where the app
 * keeps its maintenance mode there.
 *
 * @param prefixes those that the keys may have
 * @param connections the store's names in config/queue.php
 */
public record PauseKeys(List<String> prefixes, List<String> connections, boolean heedsMaintenance) {
  public static final PauseKeys NONE = new PauseKeys(List.of(), List.of(), false);

  private static final String ALL = "illuminate:queues:paused";
  private static final String DOWN = "illuminate:foundation:down";

  static final String MAINTENANCE =
      "The app is in maintenance mode, so its workers take no job until artisan up.";

  public static PauseKeys of(List<String> prefixes, DriverContext context, String store) {
    List<LaravelWorker> workers =
        context.apps().stream().map(app -> new LaravelWorker(app, store)).toList();
    List<String> connections =
        workers.stream().map(worker -> worker.connection().orElse(store)).distinct().toList();
    return new PauseKeys(
        prefixes, connections, workers.stream().allMatch(LaravelWorker::heedsMaintenance));
  }

  /** Those that could pause any of the queues. */
  public List<String> of(List<String> queues) {
    List<String> keys = new ArrayList<>();
    for (String prefix : prefixes) {
      keys.addAll(List.of(prefix + ALL, prefix + DOWN));
      queues.forEach(
          queue -> connections.forEach(connection -> keys.add(prefix + one(connection, queue))));
    }
    return keys;
  }

  /** The reading, paused if any of the {@code found} keys says so. */
  public ReadResult.Seen apply(Set<String> found, String queue, ReadResult.Seen seen) {
    if (found.isEmpty()) {
      return seen;
    }
    ReadResult.Seen paused = seen.with(seen.reading().withPaused(true));
    if (heedsMaintenance && has(found, DOWN)) {
      return paused.noting(MAINTENANCE);
    }
    return has(found, ALL)
            || connections.stream().anyMatch(connection -> has(found, one(connection, queue)))
        ? paused
        : seen;
  }

  private boolean has(Set<String> found, String key) {
    return prefixes.stream().anyMatch(prefix -> found.contains(prefix + key));
  }

  private static String one(String connection, String queue) {
    return "illuminate:queue:paused:" + connection + ":" + queue;
  }
}
