package dev.queueautoscale.drivers.rq;

import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;
import java.util.regex.Pattern;

/** RQ, for Python. */
public final class RqDriver extends RedisDriver {
  private static final Pattern KEY =
      Pattern.compile("(?<prefix>)rq:(?:queue|scheduled):(?<queue>.+?)(?::intermediate)?");

  public RqDriver() {
    super("rq", new RqWorkers());
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    return new RqLayout();
  }

  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    scan.found(KEY, scan.keys("*", "list"));
    if (scan.keys("*", "set").contains("rq:queues")) {
      scan.found(KEY, scan.members("rq:queues"));
    }
  }
}
