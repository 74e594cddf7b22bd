package dev.queueautoscale.drivers.redisstream;

import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;

/** A Redis stream, whose key is the queue's name. */
public final class RedisStreamDriver extends RedisDriver {
  private static final Key<String> GROUP =
      Key.text("group", "The consumer group, if a stream has several.").withDefault("");

  public RedisStreamDriver() {
    super("redis-stream", WorkerType.PLAIN, GROUP);
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    return new StreamLayout(block.get(GROUP));
  }

  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    scan.keys("*", "stream").forEach(key -> scan.found("", key));
  }
}
