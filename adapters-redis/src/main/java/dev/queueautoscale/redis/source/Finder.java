package dev.queueautoscale.redis.source;

import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import java.util.Set;

/** Looks for queues that have jobs, a bounded step at a time. */
public interface Finder {
  Set<String> step(RedisLink link) throws RedisFailure;
}
