package dev.queueautoscale.application.worker;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.Event.WorkerKilled.Cause;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/**
 * The few cases in which a worker is killed. Unless the config asks for it, none of them is
 * scaling's.
 */
final class Kills {
  /**
   * How long a manager that shuts down waits, and how long what a dead worker has left may live.
   */
  private static final Duration LONGEST_WAIT = ofHours(1);

  /** For a worker that has no job to notice its stop, beside its polls. */
  private static final Duration GRACE = ofSeconds(60);

  /** A job that hogs the CPU can keep its worker from saying that it is busy. */
  private static final double IDLE_CORES = 0.1;

  /** How old a heartbeat or a title can be, with the time that it takes to reach us. */
  private static final Duration NEWS_LAG = ofSeconds(15);

  private record Deadline(Instant since, Duration allowed, Cause cause) {
    Instant at() {
      return since.plus(allowed);
    }
  }

  private final EventSink events;

  /** By worker, the start of the job that was killed, which may show for a moment longer. */
  private final Map<Worker, Instant> killedJobs = new WeakHashMap<>();

  Kills(EventSink events) {
    this.events = events;
  }

  /** Returns when its shutdown timeout runs out, if it has one that comes first. */
  Optional<Instant> enforce(
      Worker worker, PoolConfig pool, Optional<Instant> shuttingDownSince, Instant now) {
    Optional<Deadline> first = Optional.empty();
    if (worker.state() instanceof WorkerState.Draining draining) {
      first =
          deadlines(worker, draining, pool, shuttingDownSince).stream()
              .min(Comparator.comparing(Deadline::at));
    }

    if (first.isPresent() && !now.isBefore(first.get().at())) {
      kill(worker, pool, first.get().allowed(), first.get().cause());
    } else {
      pool.workers()
          .flatMap(settings -> settings.timeouts().job())
          .ifPresent(most -> endLongJob(worker, pool, most, now));
    }
    return first.filter(next -> next.cause() == Cause.SHUTDOWN_TIMEOUT).map(Deadline::at);
  }

  private static List<Deadline> deadlines(
      Worker worker,
      WorkerState.Draining draining,
      PoolConfig pool,
      Optional<Instant> shuttingDownSince) {
    List<Deadline> deadlines = new ArrayList<>();
    Optional<Duration> timeout =
        pool.workers()
            .map(settings -> settings.timeouts().shutdown())
            .orElseGet(worker.process::shutdownTimeout);
    if (timeout.isPresent()) {
      deadlines.add(new Deadline(draining.since(), timeout.get(), Cause.SHUTDOWN_TIMEOUT));
    } else if (!draining.asked()) {
      deadlines.add(new Deadline(draining.since(), LONGEST_WAIT, Cause.LEFT_BEHIND));
    } else {
      shuttingDownSince.ifPresent(
          since -> deadlines.add(new Deadline(since, LONGEST_WAIT, Cause.SHUTDOWN_TIMEOUT)));
    }
    if (worker.awaitsSignal()) {
      return deadlines;
    }
    Optional<Instant> idle = worker.activity.surelyIdleSince();
    if (draining.asked()
        && idle.isPresent()
        && worker.process.usage().orElse(Resources.NONE).cores() < IDLE_CORES) {
      Instant since = Collections.max(List.of(idle.get(), draining.since()));
      deadlines.add(
          new Deadline(since, GRACE.plus(pool.sleep().multipliedBy(2)), Cause.IGNORED_STOP));
    }
    return deadlines;
  }

  /**
   * A worker is drained first if it has threads, so that its other jobs finish, or if its news
   * lags, so that the kill can't hit its next job.
   */
  private void endLongJob(Worker worker, PoolConfig pool, Duration most, Instant now) {
    Duration lag = worker.activity.jobNewsLags() ? NEWS_LAG : Duration.ZERO;
    Optional<Instant> closed = worker.closedSince(now);
    Optional<Instant> began = worker.activity.jobSince();
    boolean overdue = began.filter(since -> now.isAfter(since.plus(most).plus(lag))).isPresent();
    boolean sameJob = lag.isZero() || closed.filter(at -> now.isAfter(at.plus(lag))).isPresent();
    if (overdue && sameJob && pool.workers().orElseThrow().concurrency() == 1) {
      if (!began.get().equals(killedJobs.put(worker, began.get()))) {
        events.accept(
            new Event.WorkerKilled(pool.name(), worker.process.pid(), most, Cause.MAX_JOB_SECONDS));
        worker.process.killJob();
      }
    } else if (overdue && worker.running()) {
      events.accept(
          new Event.WorkerRecycled(
              pool.name(),
              worker.process.pid(),
              "a job has run for longer than workers.max_job_seconds"));
      worker.wantStop(now);
    } else if (closed.isPresent()) {
      // It has taken no job since, so any that it still has is at least that old.
      Instant lastTaken = Collections.max(List.of(closed.get(), began.orElse(Instant.MIN)));
      if (!now.isBefore(lastTaken.plus(most)) && now.isAfter(closed.get().plus(NEWS_LAG))) {
        kill(worker, pool, most, Cause.MAX_JOB_SECONDS);
      }
    }
  }

  void kill(Worker worker, PoolConfig pool, Duration waited, Cause cause) {
    if (worker.first(Worker.Once.KILLED)) {
      events.accept(new Event.WorkerKilled(pool.name(), worker.process.pid(), waited, cause));
    }
    worker.process.kill();
  }
}
