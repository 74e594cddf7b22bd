package dev.queueautoscale.drivers.sidekiq;

import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;
import java.util.regex.Pattern;

/** Sidekiq, for Ruby. */
public final class SidekiqDriver extends RedisDriver {
  private static final Key<String> PREFIX =
      Key.text("prefix", "The namespace of an app on Sidekiq 6 or earlier.").withDefault("");

  /** RQ keeps a set of the same name under its own prefix. */
  private static final Pattern REGISTRY = Pattern.compile("(?!rq:queues$)(.*:)?queues");

  public SidekiqDriver() {
    super("sidekiq", new SidekiqWorkers(), PREFIX);
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    boolean periodic =
        context.apps().stream().anyMatch(app -> new SidekiqApp(app).scheduler().isPresent());
    return new SidekiqLayout(block.get(PREFIX).replaceFirst("([^:])$", "$1:"), periodic);
  }

  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    for (String key : scan.keys("*", "set")) {
      if (REGISTRY.matcher(key).matches()) {
        scan.members(key).forEach(queue -> scan.found(key.replaceFirst("queues$", ""), queue));
      }
    }
  }
}
