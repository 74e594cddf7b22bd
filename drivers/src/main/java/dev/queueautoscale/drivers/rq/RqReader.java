package dev.queueautoscale.drivers.rq;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import dev.queueautoscale.redis.source.Split;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Makes sense of rq.lua. */
final class RqReader implements QueueLayout.Reader {
  private static final Script EXISTS = Scripts.whole(RqLayout.class, "exists.lua");

  /** Time enough to replace a worker before the next scheduled job. */
  private static final Duration SCHEDULER_LEAD = ofSeconds(30);

  private boolean suspended;

  @Override
  public List<Script.Call> overview(List<String> queues, Instant wallTime) {
    return List.of(EXISTS.with(List.of(RqLayout.PREFIX + "suspended"), List.of()));
  }

  @Override
  public void saw(List<ScriptReply> overview, List<String> queues, ReadContext context) {
    suspended = overview.get(0).number(0) == 1;
  }

  @Override
  public QueueLayout.QueueReader queue(String name) {
    return new RqQueue(name);
  }

  private final class RqQueue implements QueueLayout.QueueReader {
    private final ListFollower list = new ListFollower();
    private final RqOutcomes outcomes;

    RqQueue(String name) {
      outcomes = new RqOutcomes(name);
    }

    @Override
    public List<Object> arguments(ReadContext context) {
      return List.of(context.wallSeconds(), RqLayout.PREFIX, list.known(context));
    }

    @Override
    public ReadResult.Seen read(ScriptReply reply, ReadContext context) {
      list.saw(reply.arrayOrEmpty(1), context);
      outcomes.saw(reply.number(0), reply.arrayOrEmpty(4).arrays());
      Split scheduled = Split.of(reply.arrayOrEmpty(2));
      Split started = Split.of(reply.arrayOrEmpty(3));
      // From RQ 2, a job passes through a list of its own between being taken and being started.
      long taken = reply.values().size() > 7 ? reply.number(7) : 0;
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
              .inFlight(started.later() + taken)
              .completedTotal(outcomes.completed())
              .failedTotal(outcomes.failed())
              .paused(suspended);
      if (started.due() + taken > 0) {
        // Only a worker's upkeep retries or fails the job of a dead one.
        backlog.wake(Duration.ZERO);
      }
      boolean schedulerNeeded =
          scheduled.due() > 0
              || (scheduled.later() > 0
                  && context.until(scheduled.firstLater()).compareTo(SCHEDULER_LEAD) < 0);
      return backlog.seen(
          list.departed(),
          workerStatuses(reply.arrayOrEmpty(4), reply.arrayOrEmpty(6), schedulerNeeded));
    }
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
}
