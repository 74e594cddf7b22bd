package dev.queueautoscale.drivers.redislist;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Finder;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A list of opaque jobs, named by its key. */
public record ListLayout(Head head) implements QueueLayout {
  private static final Script READ = Scripts.perQueue(ListLayout.class, "list.lua");

  @Override
  public String description() {
    return ", popped from the " + Names.of(head);
  }

  @Override
  public Script script() {
    return READ;
  }

  @Override
  public List<String> keys(String queue) {
    return List.of(queue);
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    List<Object> markers = context.state().list(0).markers();
    return List.of(head == Head.LEFT ? "0" : "-1", markers.get(0), markers.get(1));
  }

  @Override
  public Reader reader(ScriptReply overview) {
    return (reply, context) -> {
      ListFollower list = context.state().list(0).saw(reply, context.now());
      OptionalLong unknown = OptionalLong.empty();
      return new ReadResult.Seen(
          new QueueReading(
              list.length(),
              Optional.of(list.age()),
              false,
              new Counters(unknown, list.departed(), unknown, unknown)));
    };
  }

  @Override
  public Finder finder() {
    return new KeyScan("*", "list", Optional::of);
  }
}
