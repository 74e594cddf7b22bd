package dev.queueautoscale.drivers.rq;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.RegistryScan;
import dev.queueautoscale.redis.source.Scripts;
import dev.queueautoscale.redis.source.Split;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * RQ's queues. Only the one worker that holds a queue's scheduler lock releases its scheduled jobs.
 */
public record RqLayout() implements QueueLayout {
  private static final Script EXISTS = Scripts.whole(RqLayout.class, "exists.lua");
  private static final String PREFIX = "rq:";

  /** Time enough to replace a worker before the next scheduled job. */
  private static final Duration SCHEDULER_LEAD = ofSeconds(30);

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
    return Stream.of("queue:", "scheduled:", "wip:", "workers:", "failed:", "scheduler-lock:")
        .map(kind -> PREFIX + kind + queue)
        .toList();
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    return context.withMarkers(context.wallSeconds(), PREFIX);
  }

  @Override
  public Optional<Script.Call> overview(List<String> queues, Instant wallTime) {
    return Optional.of(EXISTS.with(List.of(PREFIX + "suspended"), List.of()));
  }

  @Override
  public Reader reader(ScriptReply overview) {
    return (reply, context) -> {
      ListFollower list = context.follow(reply.arrayOrEmpty(1));
      Split scheduled = Split.of(reply.arrayOrEmpty(2));
      // A job can be pushed to the front, so the oldest may be at either end.
      Age age =
          reply.arrayOrEmpty(5).texts().stream()
              .flatMap(stamp -> Payloads.iso(stamp).stream())
              .min(Comparator.naturalOrder())
              .map(context::since)
              .orElseGet(list::age);
      Backlog backlog =
          new Backlog()
              .waiting(list.length(), age)
              .parked(scheduled.due(), context.since(scheduled.firstDue()))
              .delayed(scheduled.later(), context.until(scheduled.firstLater()))
              .inFlight(Split.of(reply.arrayOrEmpty(3)).later())
              .failedTotal(reply.number(0))
              .paused(overview.number(0) == 1);
      boolean schedulerNeeded =
          scheduled.due() > 0
              || (scheduled.later() > 0
                  && context.until(scheduled.firstLater()).compareTo(SCHEDULER_LEAD) < 0);
      return backlog.seen(
          list.departed(),
          workerStatuses(reply.arrayOrEmpty(4), reply.arrayOrEmpty(6), schedulerNeeded));
    };
  }

  private static List<WorkerStatus> workerStatuses(
      ScriptReply workers, ScriptReply lock, boolean schedulerNeeded) {
    List<WorkerStatus> workerStatuses = new ArrayList<>();
    for (ScriptReply worker : workers.arrays()) {
      WorkerStatus.Role role = WorkerStatus.Role.UNKNOWN;
      if (lock.text(0).equals(String.valueOf(worker.number(1)))) {
        role = WorkerStatus.Role.SCHEDULER;
      } else if (lock.text(0).isEmpty() && schedulerNeeded) {
        role = WorkerStatus.Role.TO_BE_REPLACED;
      }
      workerStatuses.add(
          new WorkerStatus(
              worker.text(0),
              worker.number(1),
              Payloads.iso(worker.text(2)).map(Seconds::instant),
              worker.text(3).equals("busy"),
              role));
    }
    if (!lock.isEmpty() && lock.number(2) > 0) {
      workerStatuses.add(
          new WorkerStatus(
              lock.text(1), lock.number(2), Optional.empty(), false, WorkerStatus.Role.SCHEDULER));
    }
    return workerStatuses;
  }

  @Override
  public Finder finder() {
    return new RegistryScan(
        PREFIX + "queues", PREFIX + "queue:", List.of(PREFIX + "queue:", PREFIX + "scheduled:"));
  }
}
