package dev.queueautoscale.drivers.sidekiq;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.RegistryScan;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.List;

/**
 * Sidekiq's queues. Scheduled and retried jobs of all queues share two sorted sets, which any
 * process polls now and then.
 *
 * @param prefix a namespace with its colon, which only Sidekiq 6 and earlier allow
 * @param periodic whether the app's files show a gem that enqueues jobs from inside a worker
 */
public record SidekiqLayout(String prefix, boolean periodic) implements QueueLayout {

  @Override
  public List<String> prefixes() {
    return List.of(prefix);
  }

  @Override
  public boolean needsOneServer() {
    return true;
  }

  @Override
  public Script script() {
    return Scripts.perQueue(SidekiqLayout.class, "sidekiq.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return List.of(prefix + "queue:" + queue);
  }

  @Override
  public Reader reader(RedisEndpoint endpoint) {
    return new SidekiqReader(this);
  }

  @Override
  public Finder finder() {
    return new RegistryScan(prefix + "queues", "", List.of(prefix + "queue:"));
  }
}
