package dev.queueautoscale.drivers.laravel.redis;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.laravel.LaravelApp;
import dev.queueautoscale.drivers.laravel.LaravelConnection;
import dev.queueautoscale.drivers.laravel.LaravelWorkers;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.drivers.store.RedisDriver;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Laravel's queues in Redis. */
public final class LaravelRedisDriver extends RedisDriver {
  private static final Key<String> PREFIX =
      Key.text("prefix", "What the app's keys start with. Default: from its environment.");
  private static final Pattern KEY =
      Pattern.compile("(?<prefix>.*?)queues:(?<queue>.+?)(?::delayed|:reserved|:notify)?");

  public LaravelRedisDriver(ProgramRunner runner) {
    super(
        "laravel-redis",
        new LaravelWorkers("redis", runner),
        PREFIX,
        LaravelConnection.FAILED_JOBS);
  }

  @Override
  protected QueueLayout layout(Section block, DriverContext context, boolean clustered) {
    LaravelApp app = new LaravelApp(context);
    List<String> prefixes = block.find(PREFIX).map(List::of).orElse(app.redisPrefixes());
    List<String> inCache =
        prefixes.stream()
            .flatMap(prefix -> app.cachePrefixes().stream().map(prefix::concat))
            .toList();
    return new LaravelLayout(prefixes, PauseKeys.of(inCache, context, "redis"), clustered);
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    return LaravelConnection.around(
        super.connection(block, context),
        "redis",
        Optional.empty(),
        Optional.empty(),
        block,
        context);
  }

  @Override
  public void detect(RedisScan scan) throws RedisFailure {
    scan.found(KEY, scan.keys("*", "list"));
    scan.found(KEY, scan.keys("*queues:*", "zset"));
  }
}
