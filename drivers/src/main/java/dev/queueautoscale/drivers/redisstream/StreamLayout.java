package dev.queueautoscale.drivers.redisstream;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.List;

/**
 * A stream, named by its key, as one consumer group sees it.
 *
 * @param group empty for streams that have only one
 */
public record StreamLayout(String group) implements QueueLayout {

  @Override
  public Script script() {
    return Scripts.perQueue(StreamLayout.class, "stream.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return List.of(queue);
  }

  @Override
  public Reader reader(RedisEndpoint endpoint) {
    return name -> new StreamReader(group);
  }

  @Override
  public Finder finder() {
    return new KeyScan("*", "stream", KeyScan.WHOLE_KEY);
  }
}
