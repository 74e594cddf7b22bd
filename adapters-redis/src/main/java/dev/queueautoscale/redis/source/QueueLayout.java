package dev.queueautoscale.redis.source;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How one kind of queue lies in Redis, and what its contents mean. It keeps no state. */
public interface QueueLayout {

  /** Looks for queues that have jobs, a bounded step at a time. */
  interface Finder {
    Set<String> step(RedisLink link) throws RedisFailure;
  }

  /** Makes sense of one read. */
  interface Reader {
    ReadResult read(ScriptReply reply, ReadContext context);

    /** Queues that the overview shows to have jobs. */
    default Set<String> mentioned() {
      return Set.of();
    }
  }

  /** Made by {@link Scripts#perQueue}, and asked for once by each source. */
  Script script();

  /** Under Redis Cluster they must share a slot. */
  List<String> keys(String queue);

  List<Object> arguments(ReadContext context);

  /** A script for what is kept for all queues together. */
  default Optional<Script.Call> overview(List<String> queues, Instant wallTime) {
    return Optional.empty();
  }

  /** The overview is empty if the layout has none. */
  Reader reader(ScriptReply overview);

  /** A new one, since it keeps its place. */
  Finder finder();

  /** Those that its keys may have. Two layouts with other prefixes hold other jobs. */
  default List<String> prefixes() {
    return List.of("");
  }

  /** What people are shown after the Redis's address. */
  default String description() {
    return prefixes().equals(List.of("")) ? "" : ", prefix " + String.join(" or ", prefixes());
  }

  /** Whether it can't be on Redis Cluster. */
  default boolean needsOneServer() {
    return false;
  }
}
