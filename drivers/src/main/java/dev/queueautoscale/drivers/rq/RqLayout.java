package dev.queueautoscale.drivers.rq;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.RegistryScan;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * RQ's queues. Only the one worker that holds a queue's scheduler lock releases its scheduled jobs.
 */
public record RqLayout() implements QueueLayout {
  static final String PREFIX = "rq:";

  @Override
  public boolean needsOneServer() {
    return true;
  }

  @Override
  public Script script() {
    return Scripts.perQueue(RqLayout.class, "rq.lua");
  }

  @Override
  public List<String> keys(String queue) {
    List<String> keys =
        Stream.of("queue:", "scheduled:", "wip:", "workers:", "failed:", "scheduler-lock:")
            .map(kind -> PREFIX + kind + queue)
            .collect(Collectors.toCollection(ArrayList::new));
    keys.add(PREFIX + "queue:" + queue + ":intermediate");
    return keys;
  }

  @Override
  public Reader reader(RedisEndpoint endpoint) {
    return new RqReader();
  }

  @Override
  public Finder finder() {
    return new RegistryScan(
        PREFIX + "queues", PREFIX + "queue:", List.of(PREFIX + "queue:", PREFIX + "scheduled:"));
  }
}
