package dev.queueautoscale.drivers.bullmq;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.Finder;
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
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * BullMQ's queues. A worker promotes due jobs whenever it fetches, but finds those of a dead worker
 * only at its checks for stalled jobs.
 *
 * @param prefix BullMQ's option of that name
 */
public record BullMqLayout(String prefix) implements QueueLayout {
  private static final Script READ = Scripts.perQueue(BullMqLayout.class, "bullmq.lua");
  private static final Pattern KEY =
      Pattern.compile("([^:]+):(?:wait|paused|prioritized|delayed|active)");

  /** A delayed job's score is its due time in milliseconds times this, plus a sequence number. */
  private static final long SCORE_SCALE = 4096;

  @Override
  public List<String> prefixes() {
    return List.of(prefix);
  }

  @Override
  public Script script() {
    return READ;
  }

  @Override
  public List<String> keys(String queue) {
    return Stream.of("wait", "paused", "prioritized", "delayed", "active", "meta", "failed")
        .map(name -> base(queue) + name)
        .toList();
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    List<Object> markers = context.state().list(0).markers();
    return List.of(
        (context.wallTime().toEpochMilli() + 1) * SCORE_SCALE - 1,
        base(context.queue()),
        markers.get(0),
        markers.get(1));
  }

  @Override
  public Reader reader(ScriptReply overview) {
    return (reply, context) -> {
      ListFollower list = context.state().list(0).saw(reply.arrayOrEmpty(2), context.now());
      Backlog backlog = new Backlog();
      Duration abandoned =
          context
              .state()
              .abandonedFor(
                  !reply.arrayOrEmpty(6).isEmpty() && reply.array(6).number(1) > 0, context.now());
      long running = 0;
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
        ScriptReply active = reply.array(6);
        backlog.parked(active.number(1), Age.of(abandoned)).throttled(active.number(2) == 1);
        running = active.number(0);
      }
      return new ReadResult.Seen(
          backlog.reading(
              reply.number(0) == 1,
              new Counters(
                  OptionalLong.of(running),
                  list.departed(),
                  OptionalLong.empty(),
                  OptionalLong.of(reply.number(1)))));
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
    // The last letter leaves out most of the jobs' own keys.
    return new KeyScan(
        KeyScan.literal(prefix) + ":*[tde]",
        "",
        key ->
            KeyScan.after(prefix + ":", key)
                .map(KEY::matcher)
                .filter(Matcher::matches)
                .map(match -> match.group(1)));
  }
}
