package dev.queueautoscale.drivers.laravel.redis;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import dev.queueautoscale.redis.source.Split;
import java.io.Reader;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Laravel's Redis queues. A worker moves due and abandoned jobs to the list before each pop, so an
 * idle one would take those at once.
 *
 * @param prefixes those that the app may have; the first that has the queue is read
 * @param cachePrefixes those that its cache's keys may have, after the first prefix
 * @param clustered whether this is Redis Cluster
 */
public record LaravelLayout(List<String> prefixes, List<String> cachePrefixes, boolean clustered)
    implements QueueLayout {
  private static final Script PAUSED = Scripts.whole(LaravelLayout.class, "laravel-paused.lua");

  private static final PauseKeys PAUSES = new PauseKeys("redis");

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
  public List<Object> arguments(ReadContext context) {
    return context.withMarkers(context.wallSeconds());
  }

  @Override
  public Optional<Script.Call> overview(List<String> queues, Instant wallTime) {
    List<String> inCache =
        prefixes.stream().flatMap(prefix -> cachePrefixes.stream().map(prefix::concat)).toList();
    return clustered || queues.isEmpty()
        ? Optional.empty()
        : Optional.of(PAUSED.with(List.of(), PAUSES.of(inCache, queues)));
  }

  @Override
  public Reader reader(ScriptReply overview) {
    List<String> pauses = overview.texts();
    return (reply, context) -> {
      ListFollower list = context.follow(reply.arrayOrEmpty(0));
      Split delayed = Split.of(reply.arrayOrEmpty(1));
      Split reserved = Split.of(reply.arrayOrEmpty(2));
      Backlog backlog =
          new Backlog()
              .waiting(list.length(), age(list, context))
              .waiting(delayed.due(), context.since(delayed.firstDue()))
              .waiting(reserved.due(), context.since(reserved.firstDue()))
              .delayed(delayed.later(), context.until(delayed.firstLater()))
              .inFlight(reserved.later())
              .paused(PAUSES.anyPauses(pauses, context.queue()));
      return backlog.seen(list.departed(), List.of());
    };
  }

  /**
   * A stamp tells when a job was made, and not when a retry fell due, so a retry is aged by
   * watching.
   */
  private static Age age(ListFollower list, ReadContext context) {
    JsonNode job = Payloads.parse(list.head());
    if (job.path("attempts").asInt() > 0) {
      return list.age();
    }
    // Horizon's stamp comes without the delay, so it is believed only for a job that shows none.
    boolean undelayed =
        list.age().atLeast() && !job.at("/data/command").asText().matches("(?s).*\"delay\";[^N].*");
    return Payloads.unix(job.path("createdAt").asDouble())
        .map(created -> created + job.path("delay").asDouble())
        .or(() -> Payloads.unix(job.path("pushedAt").asDouble()).filter(pushed -> undelayed))
        .map(context::since)
        .orElseGet(list::age);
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
