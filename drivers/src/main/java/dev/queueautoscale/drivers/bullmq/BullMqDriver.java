package dev.queueautoscale.drivers.bullmq;

import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;
import java.util.regex.Pattern;

/** BullMQ, for Node.js. */
public final class BullMqDriver extends RedisDriver {
  private static final Key<String> PREFIX =
      Key.text("prefix", "BullMQ's option of that name.").withDefault("bull");
  private static final Pattern META = Pattern.compile("(?<prefix>.+):(?<queue>[^:]+):meta");

  public BullMqDriver() {
    super("bullmq", new BullMqWorkers(), PREFIX);
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    return new BullMqLayout(block.get(PREFIX).replaceFirst(":$", ""));
  }

  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    scan.found(META, scan.keys("*:meta", "hash"));
  }
}
