package dev.queueautoscale.application.worker;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerReport.State;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.WeakHashMap;

/** Finds the workers of a pool that take no jobs, or take far longer than they should. */
final class Stragglers {
  /** How long jobs may wait beside a worker that is known to be idle, apart from its polls. */
  private static final Duration IDLE_PATIENCE = ofSeconds(20);

  /** The same for one that may be in a job, or still booting. */
  private static final Duration PATIENCE = ofSeconds(45);

  private static final Duration LONGEST_BOOT = ofMinutes(5);
  private static final Duration LEAST_TO_BE_SLOW = ofSeconds(60);

  /** Where no job has been timed, there are no peers to compare with. */
  private static final Duration SLOW_IN_ANY_CASE = ofHours(1);

  private static final Duration BLOCKED_FOR = ofSeconds(10);
  private static final Duration SUSPENDED_FOR = ofSeconds(10);
  private static final int MOST_NAMED = 5;
  private static final int MOST_DOUBLINGS = 6;

  private final Habits habits;
  private final QueueView queue;
  private final Map<Worker, Instant> suspendedSince = new WeakHashMap<>();

  private final Map<Worker, Instant> suspectedAt = new WeakHashMap<>();

  /**
   * If a new worker takes no jobs either, the fault lies elsewhere, so each is left alone for
   * longer.
   */
  private int replaced;

  private Instant replacedAt = Instant.MIN;
  private Optional<Instant> blockedSince = Optional.empty();

  Stragglers(Habits habits, QueueView queue) {
    this.habits = habits;
    this.queue = queue;
  }

  /**
   * Why a running worker should be replaced, if it visibly can't run or has no job while jobs wait.
   */
  Optional<String> due(Worker worker, PoolConfig pool, Instant now) {
    if (!worker.activity.signs().suspended()) {
      suspendedSince.remove(worker);
    } else if (now.isAfter(suspendedSince.computeIfAbsent(worker, any -> now).plus(SUSPENDED_FOR))
        && queue.jobsWait()) {
      return Optional.of("it is suspended while jobs wait");
    }
    replaced = queue.jobsWait() || now.isBefore(replacedAt.plus(LONGEST_BOOT)) ? replaced : 0;
    Duration patience =
        IDLE_PATIENCE.plus(pool.sleep().multipliedBy(3)).multipliedBy(1L << replaced);
    boolean noJob = worker.is(State.IDLE) || worker.is(State.BOOTING);
    if (!noJob
        || unused(worker, now).compareTo(patience) < 0
        || now.isBefore(replacedAt.plus(patience))
        || mayBeBooting(worker, pool, now)) {
      return Optional.empty();
    }
    replaced = Math.min(MOST_DOUBLINGS, replaced + 1);
    replacedAt = now;
    return Optional.of("it has taken no job for " + text(unused(worker, now)) + " while jobs wait");
  }

  /** Whether it was found stuck while jobs waited, and has shown no job and no line since. */
  boolean suspects(Worker worker) {
    Instant at = suspectedAt.get(worker);
    return at != null
        && !worker.activity.wroteAt().isAfter(at)
        && worker.activity.lastJobAt().filter(at::isBefore).isEmpty();
  }

  /** A boot keeps a process busy, and a hang doesn't. */
  private static boolean mayBeBooting(Worker worker, PoolConfig pool, Instant now) {
    boolean inert = now.isAfter(worker.activity.stirredAt().plus(PATIENCE));
    return !worker.activity.ready()
        && worker
                .age(now)
                .compareTo(pool.boot().multipliedBy(3).plus(inert ? PATIENCE : LONGEST_BOOT))
            < 0;
  }

  /** For how long jobs have waited without its being seen to take one. */
  private Duration unused(Worker worker, Instant now) {
    Instant since = worker.activity.lastJobAt().orElse(worker.process.startedAt());
    since =
        worker.is(State.IDLE) && worker.activity.since().isAfter(since)
            ? worker.activity.since()
            : since;
    return Collections.min(List.of(queue.waited(now), Duration.between(since, now)));
  }

  /** The {@code blocked} pool wants another worker, and has no place for it. */
  List<Trouble> troubles(List<Worker> workers, boolean blocked, PoolConfig pool, Instant now) {
    blockedSince =
        blocked && queue.jobsWait() ? blockedSince.or(() -> Optional.of(now)) : Optional.empty();
    boolean blocking =
        blockedSince.filter(since -> !now.isBefore(since.plus(BLOCKED_FOR))).isPresent();
    List<Trouble> troubles = new ArrayList<>();
    for (Worker worker : workers) {
      Optional<Trouble> trouble =
          worker.state() instanceof WorkerState.Draining draining
              ? draining(worker, Duration.between(draining.since(), now), blocking, pool)
              : worker.is(State.BUSY)
                  ? working(worker, pool, now)
                  : stuck(worker, workers, pool, now);
      trouble.ifPresent(troubles::add);
    }
    return troubles.subList(0, Math.min(MOST_NAMED, troubles.size()));
  }

  private Optional<Trouble> draining(
      Worker worker, Duration time, boolean blocking, PoolConfig pool) {
    if (worker.awaitsSignal() && time.compareTo(LEAST_TO_BE_SLOW) >= 0) {
      return about(
          worker,
          Trouble.Kind.SLOW,
          "has been due to stop for %s, but gets its signal only once it is idle. %s"
              .formatted(text(time), Stops.remedy(pool)),
          pool);
    }
    if (worker.dropsLastPop()
        && worker.activity.signs().suspended()
        && time.compareTo(LEAST_TO_BE_SLOW) >= 0) {
      return about(
          worker,
          Trouble.Kind.SLOW,
          "has been due to stop for %s, but its release would lose a job if it stopped while jobs keep arriving. Upgrade it; docs/workers.md names the releases."
              .formatted(text(time)),
          pool);
    }
    if (blocking && time.compareTo(BLOCKED_FOR) >= 0) {
      return about(
          worker,
          Trouble.Kind.BLOCKING,
          "has been draining for %s, and holds a place under workers.max while jobs wait."
              .formatted(text(time)),
          pool);
    }
    return time.compareTo(slowFrom().orElse(LEAST_TO_BE_SLOW)) < 0
        ? Optional.empty()
        : about(
            worker,
            Trouble.Kind.SLOW,
            "has been draining for %s%s.".formatted(text(time), peers()),
            pool);
  }

  private Optional<Trouble> working(Worker worker, PoolConfig pool, Instant now) {
    return worker
        .activity
        .jobSince()
        .map(since -> Duration.between(since, now))
        .filter(time -> time.compareTo(slowFrom().orElse(SLOW_IN_ANY_CASE)) >= 0)
        .flatMap(
            time ->
                about(
                    worker,
                    Trouble.Kind.SLOW,
                    "has been in one job for %s%s.".formatted(text(time), peers()),
                    pool));
  }

  private Optional<Duration> slowFrom() {
    Optional<Duration> timed =
        queue
            .jobTime()
            .or(() -> Optional.of(Duration.ZERO).filter(none -> !habits.longestJob.isZero()));
    return timed.map(
        usual ->
            Collections.max(
                List.of(
                    LEAST_TO_BE_SLOW, usual.multipliedBy(10), habits.longestJob.multipliedBy(2))));
  }

  private String peers() {
    return queue
        .jobTime()
        .map(usual -> ", where a job takes about " + Seconds.text(usual))
        .orElse("");
  }

  private Optional<Trouble> stuck(
      Worker worker, List<Worker> workers, PoolConfig pool, Instant now) {
    if (unused(worker, now).compareTo(PATIENCE) < 0) {
      return Optional.empty();
    }
    Duration patience =
        Collections.max(
            List.of(
                PATIENCE,
                pool.boot().plus(pool.sleep()).multipliedBy(3),
                queue.jobTime().orElse(Duration.ZERO).multipliedBy(5)));
    Instant from = now.minus(patience);
    boolean unknown = worker.is(State.UNKNOWN);
    boolean othersWrite =
        workers.stream()
            .anyMatch(
                other ->
                    other.age(now).compareTo(patience) > 0
                        && other.activity.wroteAt().isAfter(from));
    boolean suspect =
        !unknown
            || !queue.movedSince(from)
            || worker.activity.stirredAt().isBefore(from)
            || (othersWrite && worker.activity.wroteAt().isBefore(from));
    if (!suspect || unused(worker, now).compareTo(patience) < 0) {
      return Optional.empty();
    }
    suspectedAt.put(worker, now);
    String what =
        unknown
            ? "seems to have taken no job for at least %s while jobs wait: it is hung, or in a long job."
            : "has taken no job for at least %s while jobs wait.";
    return about(worker, Trouble.Kind.STUCK, what.formatted(text(patience)), pool);
  }

  private static Optional<Trouble> about(
      Worker worker, Trouble.Kind kind, String what, PoolConfig pool) {
    long pid = worker.process.pid();
    String text =
        "Worker %1$s on %2$s %3$s To end it, and any job that it has: queue-autoscale kill %2$s:%1$s"
            .formatted(pid, pool.host(), what);
    return Optional.of(new Trouble(kind, OptionalLong.of(pid), text, List.of()));
  }

  private static String text(Duration time) {
    return Seconds.text(time.truncatedTo(ChronoUnit.SECONDS));
  }
}
