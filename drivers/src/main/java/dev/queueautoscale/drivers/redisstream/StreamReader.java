package dev.queueautoscale.drivers.redisstream;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Makes sense of stream.lua. */
final class StreamReader implements QueueLayout.QueueReader {
  private final String group;
  private String state = "";
  private long backlog;
  private String firstId = "";

  StreamReader(String group) {
    this.group = group;
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    return List.of(group, state);
  }

  @Override
  public ReadResult.Seen read(ScriptReply reply, ReadContext context) {
    state = reply.text(0);
    if (reply.values().size() > 4) {
      backlog = reply.number(4);
      firstId = reply.text(5);
    }
    long pending = reply.number(1);
    long delivered = reply.number(2);
    OptionalLong unknown = OptionalLong.empty();
    OptionalLong done = delivered < 0 ? unknown : OptionalLong.of(Math.max(0, delivered - pending));
    Counters counters = new Counters(OptionalLong.of(pending), unknown, done, unknown);
    ReadResult.Seen seen =
        new ReadResult.Seen(new QueueReading(backlog, age(context), false, counters));
    List<String> others = reply.array(3).texts();
    String meant =
        Names.nearest(group, others)
            .map(name -> "did you mean '" + name + "'?")
            .orElse("it has " + String.join(", ", others) + ".");
    return others.isEmpty()
        ? seen
        : seen.noting(
            "The stream has no group '%s', so all its entries count as waiting; %s"
                .formatted(group, meant));
  }

  private Optional<Age> age(ReadContext context) {
    if (backlog == 0) {
      return Optional.of(Age.of(Duration.ZERO));
    }
    // An id that the app chose need not be a time.
    double millis = Double.parseDouble(firstId.replaceFirst("-.*", ""));
    return millis > 1e12 ? Payloads.unix(millis).map(context::since) : Optional.empty();
  }
}
