package dev.queueautoscale.drivers.laravel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The keys that {@code queue:pause} puts in an app's cache.
 *
 * @param connection the store's name in config/queue.php
 */
public record PauseKeys(String connection) {
  private static final String ALL = "illuminate:queues:paused";

  /** Those that could pause any of the queues, under any of the prefixes. */
  public List<String> of(List<String> prefixes, List<String> queues) {
    List<String> keys = new ArrayList<>();
    for (String prefix : prefixes) {
      keys.add(prefix + ALL);
      queues.forEach(queue -> keys.add(prefix + one(queue)));
    }
    return keys;
  }

  public boolean anyPauses(Collection<String> found, String queue) {
    return found.stream().anyMatch(key -> key.endsWith(ALL) || key.endsWith(one(queue)));
  }

  private String one(String queue) {
    return "illuminate:queue:paused:" + connection + ":" + queue;
  }
}
