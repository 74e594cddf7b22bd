package dev.queueautoscale.drivers.redislist;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.util.List;

/** A list of opaque jobs, named by its key. */
public record ListLayout(Head head) implements QueueLayout {

  /** The end of a list that workers pop from. */
  public enum Head {
    LEFT,
    RIGHT
  }

  @Override
  public String description() {
    return ", popped from the " + Names.of(head);
  }

  @Override
  public Script script() {
    return Scripts.perQueue(ListLayout.class, "list.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return List.of(queue);
  }

  @Override
  public Reader reader(RedisEndpoint endpoint) {
    return name ->
        new QueueReader() {
          private final ListFollower list = new ListFollower();

          @Override
          public List<Object> arguments(ReadContext context) {
            return List.of(head == Head.LEFT ? "0" : "-1", list.known(context));
          }

          @Override
          public ReadResult.Seen read(ScriptReply reply, ReadContext context) {
            list.saw(reply, context);
            return new Backlog()
                .waiting(list.length(), list.age())
                .seen(list.departed(), List.of());
          }
        };
  }

  @Override
  public Finder finder() {
    return new KeyScan("*", "list", KeyScan.WHOLE_KEY);
  }
}
