package dev.queueautoscale.drivers.bullmq;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.KeyScan;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import dev.queueautoscale.redis.source.Split;
import java.io.Reader;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * BullMQ's queues. A worker promotes due jobs whenever it fetches, but finds those of a dead worker
 * only at its checks for stalled jobs.
 *
 * @param prefix BullMQ's option of that name
 */
public record BullMqLayout(String prefix) implements QueueLayout {

  /** A delayed job's score is its due time in milliseconds times this, plus a sequence number. */
  private static final long SCORE_SCALE = 4096;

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
    return Stream.of("wait", "paused", "prioritized", "delayed", "active", "meta", "failed")
        .map(name -> base(queue) + name)
        .toList();
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    return context.withMarkers(
        (context.wallTime().toEpochMilli() + 1) * SCORE_SCALE - 1, base(context.queue()));
  }

  @Override
  public Reader reader(ScriptReply overview) {
    return (reply, context) -> {
      ListFollower list = context.follow(reply.arrayOrEmpty(2));
      Backlog backlog =
          new Backlog().paused(reply.number(0) == 1).failedTotal(reply.number(1)).inFlight(0);
      ScriptReply active = reply.arrayOrEmpty(6);
      Duration abandoned =
          context.state().abandonedFor(!active.isEmpty() && active.number(1) > 0, context.now());
      if (!reply.arrayOrEmpty(2).isEmpty()) {
        ScriptReply ends = reply.array(3);
        Optional<Age> stamped = oldest(Stream.of(ends.number(1), ends.number(2)), context);
        backlog.waiting(
            list.length() + ends.number(0),
            ends.number(1) > 0 ? stamped.orElseGet(list::age) : list.age());
        ScriptReply prioritized = reply.array(4);
        backlog.waiting(
            prioritized.number(0),
            oldest(prioritized.array(1).numbers().stream(), context)
                .orElse(new Age(Duration.ZERO, true)));
        Split delayed = Split.of(reply.array(5));
        backlog
            .waiting(delayed.due(), context.since(seconds(delayed.firstDue())))
            .delayed(delayed.later(), context.until(seconds(delayed.firstLater())));
        backlog.parked(active.number(1), Age.of(abandoned)).throttled(active.number(2) == 1);
        backlog.inFlight(active.number(0));
      }
      return backlog.seen(list.departed(), List.of());
    };
  }

  private static Optional<Age> oldest(Stream<Long> stamps, ReadContext context) {
    return stamps
        .flatMap(stamp -> Payloads.unix((double) stamp).stream())
        .min(Comparator.naturalOrder())
        .map(context::since);
  }

  private static double seconds(double score) {
    return Math.floor(score / SCORE_SCALE) / 1000;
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
