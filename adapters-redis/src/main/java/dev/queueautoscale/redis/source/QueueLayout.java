package dev.queueautoscale.redis.source;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** How one kind of queue lies in Redis, and what its contents mean. It keeps no state. */
public interface QueueLayout {

  /** Looks for queues that have jobs, a bounded step at a time. */
  interface Finder {
    Set<String> step(RedisLink link) throws RedisFailure;

    /**
     * Whether the last step ended a round, in which every queue that had jobs throughout was found.
     */
    default boolean cameRound() {
      return false;
    }
  }

  /** Reads for one source, and remembers what its queues have in common. */
  interface Reader extends AutoCloseable {
    /** A new one, for a queue that is to be read from now on. */
    QueueReader queue(String name);

    /** Scripts for what is kept for all queues together. */
    default List<Script.Call> overview(List<String> queues, Instant wallTime) {
      return List.of();
    }

    /** Takes in the overview's replies, before any queue's. */
    default void saw(List<ScriptReply> overview, List<String> queues, ReadContext context) {}

    /** Queues that the overview shows to need a worker. */
    default Set<String> mentioned() {
      return Set.of();
    }

    /** As {@code QueueSource} has them. */
    default List<String> limitations() {
      return List.of();
    }

    /** As {@code QueueSource} is told. */
    default void knowWorkers(WorkerOwners owners) {}

    @Override
    default void close() {}
  }

  /** Reads one queue, and remembers it from one read to the next. */
  interface QueueReader {
    /** Those of the script's {@code read_queue}. It may be asked again before a reply comes. */
    List<Object> arguments(ReadContext context);

    ReadResult.Seen read(ScriptReply reply, ReadContext context);
  }

  /** Made by {@link Scripts#perQueue}, and asked for once by each source. */
  Script script();

  /** Under Redis Cluster they must share a slot. */
  List<String> keys(String queue);

  /** A new one. Whatever else it reads from that Redis, it connects to only when first used. */
  Reader reader(RedisEndpoint endpoint);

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
