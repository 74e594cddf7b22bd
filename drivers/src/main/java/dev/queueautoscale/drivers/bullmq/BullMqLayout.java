package dev.queueautoscale.drivers.bullmq;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * BullMQ's queues. A worker promotes due jobs whenever it fetches, but finds those of a dead worker
 * only at its checks for stalled jobs.
 *
 * @param prefix BullMQ's option of that name
 */
public record BullMqLayout(String prefix) implements QueueLayout {

  @Override
  public List<String> prefixes() {
    return List.of(prefix);
  }

  @Override
  public Script script() {
    return Scripts.perQueue(BullMqLayout.class, "bullmq.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return Stream.of(
            "wait", "paused", "prioritized", "delayed", "active", "meta", "failed", "events")
        .map(name -> base(queue) + name)
        .toList();
  }

  @Override
  public Reader reader(RedisEndpoint endpoint) {
    return new WorkerConnections(prefix, endpoint);
  }

  private String base(String queue) {
    return prefix + ":" + queue + ":";
  }

  @Override
  public Finder finder() {
    Pattern key =
        Pattern.compile(
            Pattern.quote(prefix) + ":([^:]+):(?:wait|paused|prioritized|delayed|active)");
    // The last letter leaves out most of the jobs' own keys.
    return new KeyScan(KeyScan.literal(prefix) + ":*[tde]", "", key);
  }
}
