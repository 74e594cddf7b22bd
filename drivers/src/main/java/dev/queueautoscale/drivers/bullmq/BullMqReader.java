package dev.queueautoscale.drivers.bullmq;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.Growth;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Split;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;

/** Makes sense of bullmq.lua, for one queue. */
final class BullMqReader implements QueueLayout.QueueReader {
  /** A delayed job's score is its due time in milliseconds times this, plus a sequence number. */
  private static final long SCORE_SCALE = 4096;

  private final String base;
  private final BiFunction<ReadResult.Seen, Instant, ReadResult.Seen> withWorkers;
  private final ListFollower list = new ListFollower();
  private final Growth failedSet = new Growth();
  private Map<String, Instant> firstOfPrioritySince = Map.of();
  private Optional<Instant> abandonedSince = Optional.empty();

  /** The earliest that a job still waiting may have fallen due while it was among the delayed. */
  private double overdueSince = Double.MAX_VALUE;

  private String lastEvent = "";
  private long completed;
  private long failed;

  /** The {@code base} is what the queue's keys start with. */
  BullMqReader(String base, BiFunction<ReadResult.Seen, Instant, ReadResult.Seen> withWorkers) {
    this.base = base;
    this.withWorkers = withWorkers;
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    long due = (context.wallTime().toEpochMilli() + 1) * SCORE_SCALE - 1;
    return List.of(due, base, list.known(context), lastEvent);
  }

  @Override
  public ReadResult.Seen read(ScriptReply reply, ReadContext context) {
    ScriptReply events = reply.array(2);
    lastEvent = events.text(0);
    completed += Math.max(0, events.number(1));
    failed += Math.max(events.number(2), failedSet.to(reply.number(1)));
    Backlog backlog =
        new Backlog()
            .paused(reply.number(0) == 1)
            .completedTotal(
                events.number(1) < 0 ? OptionalLong.empty() : OptionalLong.of(completed))
            .failedTotal(OptionalLong.of(failed))
            .inFlight(0);
    ScriptReply jobs = reply.array(3);
    list.saw(jobs.arrayOrEmpty(0), context);
    if (jobs.isEmpty()) {
      firstOfPrioritySince = Map.of();
      abandonedSince = Optional.empty();
      overdueSince = Double.MAX_VALUE;
    } else {
      addDelayed(Split.of(jobs.array(3)), backlog, context);
      addListed(jobs.array(1), backlog, context);
      addPrioritized(jobs.array(2), backlog, context);
      addActive(jobs.array(4), backlog, context.now());
    }
    return withWorkers.apply(backlog.seen(list.departed(), List.of()), context.now());
  }

  private void addDelayed(Split delayed, Backlog backlog, ReadContext context) {
    if (delayed.due() > 0) {
      overdueSince = Math.min(overdueSince, seconds(delayed.firstDue()));
    }
    backlog
        .waiting(delayed.due(), context.since(seconds(delayed.firstDue())))
        .delayed(delayed.later(), context.until(seconds(delayed.firstLater())));
  }

  private void addListed(ScriptReply ends, Backlog backlog, ReadContext context) {
    Optional<Double> due =
        Payloads.unix((double) ends.number(1))
            .map(head -> Math.min(head, Payloads.unix((double) ends.number(2)).orElse(head)));
    Optional<Age> stamped = due.map(context::since);
    Age age =
        due.filter(at -> at >= overdueSince - 1).isPresent()
            ? stamped.orElseThrow()
            : list.age(stamped);
    // A job that was promoted early has waited for longer than its stamp says.
    backlog.waiting(
        list.length() + ends.number(0),
        list.age().duration().compareTo(age.duration()) > 0 ? list.age() : age);
  }

  private void addPrioritized(ScriptReply prioritized, Backlog backlog, ReadContext context) {
    Map<String, Instant> since = new HashMap<>();
    Age oldest = Age.of(Duration.ZERO);
    for (ScriptReply first : prioritized.array(1).arrays()) {
      Instant seenAt = firstOfPrioritySince.getOrDefault(first.text(0), context.now());
      since.put(first.text(0), seenAt);
      Duration watched = Duration.between(seenAt, context.now());
      Age age =
          Payloads.unix((double) first.number(1))
              .map(context::since)
              .filter(stamped -> stamped.duration().compareTo(watched) >= 0)
              .orElse(new Age(watched, true));
      oldest = oldest.orOlder(age);
    }
    firstOfPrioritySince = since;
    backlog.waiting(prioritized.number(0), oldest);
  }

  /** Abandoned jobs have no stamp of their own. */
  private void addActive(ScriptReply active, Backlog backlog, Instant now) {
    abandonedSince =
        active.number(1) > 0 ? abandonedSince.or(() -> Optional.of(now)) : Optional.empty();
    backlog
        .inFlight(active.number(0))
        .parked(active.number(1), Age.of(Duration.between(abandonedSince.orElse(now), now)))
        .throttled(active.number(2) == 1);
  }

  private static double seconds(double score) {
    return Math.floor(score / SCORE_SCALE) / 1000;
  }
}
