package dev.queueautoscale.drivers.laravel.redis;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Laravel's Redis queues. A worker moves due and abandoned jobs to the list before each pop, so an
 * idle one would take those at once.
 *
 * @param prefixes those that the app may have; the first that has the queue is read
 * @param pauses with the prefixes that its cache's keys may have in Redis
 * @param clustered whether this is Redis Cluster
 */
public record LaravelLayout(List<String> prefixes, PauseKeys pauses, boolean clustered)
    implements QueueLayout {

  @Override
  public Script script() {
    return Scripts.perQueue(LaravelLayout.class, "laravel.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return prefixes.stream()
        .flatMap(prefix -> spellings(prefix, queue).map(name -> prefix + "queues:" + name))
        .flatMap(key -> Stream.of(key, key + ":delayed", key + ":reserved"))
        .toList();
  }

  /** On a cluster, Laravel 13.5 and later put braces round a name that has none. */
  private Stream<String> spellings(String prefix, String queue) {
    if (!clustered || queue.contains("{")) {
      return Stream.of(queue);
    }
    return prefix.contains("{")
        ? Stream.of(queue, "{" + queue + "}")
        : Stream.of("{" + queue + "}");
  }

  @Override
  public Reader reader(RedisEndpoint endpoint) {
    return new LaravelReader(this);
  }

  @Override
  public Finder finder() {
    String anyPrefix = prefixes.stream().map(Pattern::quote).collect(joining("|"));
    // A queue's :notify list only wakes its workers, and holds no job.
    String key =
        "(?s)(?:%s)(?!.*:notify\\z)queues:(.+?)(?::delayed|:reserved)?".formatted(anyPrefix);
    return new KeyScan("*queues:*", "", Pattern.compile(key));
  }
}
