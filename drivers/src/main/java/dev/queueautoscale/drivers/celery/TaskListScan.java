package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.Scripts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the lists that hold tasks. Others hold results, events, commands, or another app's data.
 */
final class TaskListScan implements QueueLayout.Finder {
  private static final Script INSPECT = Scripts.whole(CeleryLayout.class, "celery-lists.lua");
  private static final Pattern NO_MAILBOX = Pattern.compile("(?s)(?!.*(?:\\.pidbox|celeryev))(.*)");
  private static final int KEYS_A_SCRIPT = 400;
  private static final int MOST_REMEMBERED = 20_000;

  private final String prefix;
  private final Pattern priority;
  private final KeyScan lists;
  private final Set<String> ofTasks = new HashSet<>();
  private final Deque<String> uninspected = new ArrayDeque<>();

  TaskListScan(String prefix, String separator) {
    this.prefix = prefix;
    this.priority = Pattern.compile(Pattern.quote(separator) + "\\d+$");
    this.lists = new KeyScan(KeyScan.literal(prefix) + "*", "list", NO_MAILBOX);
  }

  @Override
  public Set<String> step(RedisLink link) throws RedisFailure {
    Set<String> found = new HashSet<>();
    if (ofTasks.size() > MOST_REMEMBERED) {
      ofTasks.clear();
    }
    for (String key : uninspected.isEmpty() ? lists.step(link) : Set.<String>of()) {
      (ofTasks.contains(key) ? found : uninspected).add(key);
    }
    if (!uninspected.isEmpty()) {
      List<String> keys = uninspected.stream().limit(KEYS_A_SCRIPT).toList();
      for (long verdict : link.run(INSPECT.with(keys, List.of())).numbers()) {
        String key = uninspected.remove();
        if (verdict == 1) {
          ofTasks.add(key);
          found.add(key);
        }
      }
    }
    return found.stream()
        .map(key -> priority.matcher(key.substring(prefix.length())).replaceFirst(""))
        .collect(Collectors.toSet());
  }
}
