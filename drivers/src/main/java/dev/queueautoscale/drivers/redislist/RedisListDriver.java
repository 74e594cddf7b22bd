package dev.queueautoscale.drivers.redislist;

import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.redislist.ListLayout.Head;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;

/** A plain Redis list, whose key is the queue's name. */
public final class RedisListDriver extends RedisDriver {
  private static final Key<Head> HEAD =
      Key.choice("head", Head.class, "The end that workers pop from.").withDefault(Head.LEFT);

  public RedisListDriver() {
    super("redis-list", WorkerType.PLAIN, HEAD);
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    return new ListLayout(block.get(HEAD));
  }

  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    scan.keys("*", "list").forEach(scan::foundList);
  }
}
