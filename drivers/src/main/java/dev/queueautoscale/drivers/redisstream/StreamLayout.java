package dev.queueautoscale.drivers.redisstream;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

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
  public List<Object> arguments(ReadContext context) {
    return List.of(group);
  }

  @Override
  public Reader reader(ScriptReply overview) {
    return (reply, context) -> {
      long pending = reply.number(2);
      // An id that the app chose need not be a time.
      Optional<Age> age =
          reply.number(0) == 0
              ? Optional.of(Age.of(Duration.ZERO))
              : Optional.of(Double.parseDouble(reply.text(1).replaceFirst("-.*", "")))
                  .filter(millis -> millis > 1e12)
                  .flatMap(Payloads::unix)
                  .map(context::since);
      OptionalLong unknown = OptionalLong.empty();
      long delivered = reply.number(3);
      OptionalLong done =
          delivered < 0 ? unknown : OptionalLong.of(Math.max(0, delivered - pending));
      Counters counters = new Counters(OptionalLong.of(pending), unknown, done, unknown);
      return new ReadResult.Seen(new QueueReading(reply.number(0), age, false, counters));
    };
  }

  @Override
  public Finder finder() {
    return new KeyScan("*", "stream", KeyScan.WHOLE_KEY);
  }
}
