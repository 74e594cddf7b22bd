package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.List;

/**
 * Celery's queues on a Redis broker. Its lists are not its backlog: they hold jobs that are not
 * due, and lack those that workers have prefetched.
 *
 * @param prefix the transport option {@code global_keyprefix}
 * @param acksLate whether the jobs that workers hold include the running ones
 */
public record CeleryLayout(
    String prefix, String separator, List<Integer> prioritySteps, boolean acksLate)
    implements QueueLayout {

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
    return Scripts.perQueue(CeleryLayout.class, "retried.lua", "celery.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return prioritySteps.stream()
        .map(step -> prefix + queue + (step == 0 ? "" : separator + step))
        .toList();
  }

  @Override
  public Reader reader(RedisEndpoint endpoint) {
    return new CeleryReader(this, endpoint);
  }

  @Override
  public Finder finder() {
    return new TaskListScan(prefix, separator);
  }
}
