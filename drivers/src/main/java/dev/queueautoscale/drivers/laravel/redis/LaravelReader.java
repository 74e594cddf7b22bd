package dev.queueautoscale.drivers.laravel.redis;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.drivers.store.Attempts;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import dev.queueautoscale.redis.source.Split;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes sense of laravel.lua. */
final class LaravelReader implements QueueLayout.Reader {
  private static final Script PAUSED = Scripts.whole(LaravelLayout.class, "laravel-paused.lua");
  private static final int KEYS_A_SCRIPT = 1000;

  private final LaravelLayout layout;
  private final Attempts attempts = new Attempts();
  private Set<String> pauses = Set.of();

  LaravelReader(LaravelLayout layout) {
    this.layout = layout;
  }

  @Override
  public List<Script.Call> overview(List<String> queues, Instant wallTime) {
    List<String> keys =
        layout.clustered() || queues.isEmpty() ? List.of() : layout.pauses().of(queues);
    List<Script.Call> calls = new ArrayList<>();
    for (int from = 0; from < keys.size(); from += KEYS_A_SCRIPT) {
      calls.add(
          PAUSED.with(List.of(), keys.subList(from, Math.min(keys.size(), from + KEYS_A_SCRIPT))));
    }
    return calls;
  }

  @Override
  public void saw(List<ScriptReply> overview, List<String> queues, ReadContext context) {
    pauses = overview.stream().flatMap(found -> found.texts().stream()).collect(Collectors.toSet());
  }

  @Override
  public QueueLayout.QueueReader queue(String name) {
    return new LaravelQueue(name);
  }

  /** A score that there was no time to look up is taken from the read before. */
  private static Split filledIn(Split now, Split before, ReadContext context) {
    double wallTime = Seconds.unix(context.wallTime());
    double firstDue = before.due() > 0 ? before.firstDue() : wallTime;
    double firstLater =
        before.later() > 0 && before.firstLater() > wallTime ? before.firstLater() : 0;
    return new Split(
        now.due(),
        now.firstDue() > 0 ? now.firstDue() : firstDue,
        now.later(),
        now.firstLater() > 0 ? now.firstLater() : firstLater);
  }

  private final class LaravelQueue implements QueueLayout.QueueReader {
    private final String name;
    private final ListFollower list = new ListFollower();
    private final Releases releases = new Releases(attempts);

    /** The earliest that a job still waiting may have fallen due while it was among the delayed. */
    private double overdueSince = Double.MAX_VALUE;

    private Split delayed = Split.of(ScriptReply.EMPTY);
    private Split reserved = delayed;
    private long jobBytes;

    LaravelQueue(String name) {
      this.name = name;
    }

    @Override
    public List<Object> arguments(ReadContext context) {
      return List.of(context.wallSeconds(), list.known(context), jobBytes);
    }

    @Override
    public ReadResult.Seen read(ScriptReply reply, ReadContext context) {
      list.saw(reply.arrayOrEmpty(0), context);
      delayed = filledIn(Split.of(reply.arrayOrEmpty(1)), delayed, context);
      reserved = filledIn(Split.of(reply.arrayOrEmpty(2)), reserved, context);
      jobBytes = reply.isEmpty() ? jobBytes : reply.number(6);
      if (delayed.due() > 0) {
        overdueSince = Math.min(overdueSince, delayed.firstDue());
      } else if (list.length() == 0) {
        overdueSince = Double.MAX_VALUE;
      }
      releases.sawDelayed(reply.arrayOrEmpty(4), delayed.due() + delayed.later());
      releases.sawListed(reply.arrayOrEmpty(3), list.arrived());
      releases.sawReserved(reply.arrayOrEmpty(5), list.length());
      Backlog backlog =
          new Backlog()
              .waiting(list.length(), age(context))
              .waiting(delayed.due(), context.since(delayed.firstDue()))
              .lapsed(reserved.due(), context.since(reserved.firstDue()))
              .delayed(
                  delayed.later(),
                  delayed.firstLater() == 0 ? Backlog.NEVER : context.until(delayed.firstLater()))
              .inFlight(reserved.later())
              .failedTotal(OptionalLong.of(releases.total()));
      return layout.pauses().apply(pauses, name, backlog.seen(list.departed(), List.of()));
    }

    /**
     * A stamp tells when a job was made, and not when a retry fell due, so a retry is aged by
     * watching.
     */
    private Age age(ReadContext context) {
      ScriptReply job = list.head();
      if (job.isEmpty() || job.decimal(0) > 0) {
        return list.age();
      }
      Optional<Double> due =
          Payloads.unix(job.decimal(1))
              .map(created -> created + job.decimal(2))
              .or(() -> Payloads.unix(job.decimal(3)).filter(pushed -> list.age().atLeast()));
      boolean wasOverdue =
          job.decimal(2) > 0 && due.filter(at -> at >= overdueSince - 1).isPresent();
      return wasOverdue ? context.since(due.orElseThrow()) : list.age(due.map(context::since));
    }
  }
}
