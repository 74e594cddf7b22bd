package dev.queueautoscale.application.worker;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.plan.Trouble;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Tells a crash from an ordinary exit, among the workers that end without being asked to. */
final class Exits {
  private static final int REPEATED_DEATHS = 3;
  private static final Duration DEATHS_COUNT_FOR = ofMinutes(15);

  private record Ended(Worker worker, OptionalInt code, Duration age) {}

  private final RollingRestart restart;
  private final Habits habits;
  private final QueueView queue;
  private final EventSink events;
  private final CrashBackoff backoff = new CrashBackoff();

  /** They are judged once the queue has been read again, which may show the jobs that they took. */
  private final List<Ended> ended = new ArrayList<>();

  private final Deque<Instant> quickExits = new ArrayDeque<>();
  private final Deque<Instant> deaths = new ArrayDeque<>();
  private Optional<Crash> lastCrash = Optional.empty();
  private Optional<Crash> refusal = Optional.empty();

  /** Whether the latest failure may only be that of a worker that leaves when it finds no job. */
  private boolean foundNoJob;

  Exits(RollingRestart restart, Habits habits, QueueView queue, EventSink events) {
    this.restart = restart;
    this.habits = habits;
    this.queue = queue;
    this.events = events;
  }

  CrashBackoff backoff() {
    return backoff;
  }

  boolean allowStart(Instant now) {
    return refusal.isEmpty() && backoff.allows(now);
  }

  /** Why starts keep failing, or are refused, while they do or are. */
  Optional<Crash> crashLoop() {
    return refusal.or(() -> lastCrash.filter(crash -> backoff.looping()));
  }

  /** Whether there is still something to judge, wait out or show. */
  boolean eventful() {
    return !ended.isEmpty() || !deaths.isEmpty() || backoff.failing() || refusal.isPresent();
  }

  /** Starts no worker until {@link #liftRefusal}. */
  void refuse(String reason, PoolConfig pool) {
    if (refusal.isEmpty()) {
      refusal = Optional.of(new Crash("was refused: " + reason, List.of()));
      events.accept(new Event.WorkerLaunchFailed(pool.name(), reason, Duration.ZERO));
    }
  }

  void liftRefusal() {
    refusal = Optional.empty();
  }

  void orphaned(Worker worker, PoolConfig pool, Instant now) {
    events.accept(new Event.WorkerOrphaned(pool.name(), worker.process.pid()));
    boolean tookJobs = worker.activity.lastJobAt().isPresent();
    String cause =
        tookJobs
            ? "died and left processes behind"
            : "ended and left processes behind; if its script starts the worker in the background, end it with exec and the worker instead";
    died(worker, cause, tookJobs, pool, now);
  }

  void gone(Worker worker, WorkerState.Gone gone, Instant now) {
    if (!gone.asked() && !worker.was(Worker.Once.ORPHANED) && !worker.was(Worker.Once.KILLED)) {
      ended.add(new Ended(worker, gone.exitCode(), worker.age(now)));
    }
  }

  void judge(List<Worker> others, PoolConfig pool, Instant now) {
    quickExits.removeIf(at -> now.isAfter(at.plus(QueueView.REMEMBERED)));
    deaths.removeIf(at -> now.isAfter(at.plus(DEATHS_COUNT_FOR)));
    for (Ended each : ended) {
      boolean planned = each.code().isPresent() && pool.exitsByDesign(each.code().getAsInt());
      Duration wait =
          planned
              ? exited(each, pool, now)
              : died(each.worker(), how(each.code()), tookJobs(each, others, now), pool, now);
      events.accept(
          new Event.WorkerExited(pool.name(), each.worker().process.pid(), each.code(), wait));
    }
    ended.clear();
    if (foundNoJob && queue.jobsWait()) {
      foundNoJob = false;
      backoff.retryBy(now);
    }
  }

  /** An exit with a planned code is a failure only if it comes at once, and no job was taken. */
  private Duration exited(Ended exit, PoolConfig pool, Instant now) {
    Worker worker = exit.worker();
    boolean mayEnd = pool.signs().mayEndAfterAJob();
    boolean quick = exit.age().compareTo(mayEnd ? pool.boot() : CrashBackoff.PROVEN) < 0;
    boolean seenToWork = worker.activity.lastJobAt().isPresent();
    restart.exitedCleanly(worker, quick && !seenToWork);
    if (!quick) {
      return Duration.ZERO;
    }
    quickExits.add(now);
    // Each must account for a job, give or take, or a healthy worker beside them would excuse them
    // all.
    if (seenToWork || (mayEnd && 2 * queue.takenLately() >= quickExits.size())) {
      habits.endQuickly = true;
      backoff.worked(worker.process.startedAt());
      restart.worked(worker);
      return Duration.ZERO;
    }
    foundNoJob = mayEnd && queue.known() && !queue.jobsWait();
    if (foundNoJob && habits.endQuickly) {
      return Duration.ZERO;
    }
    lastCrash = Optional.of(crash(worker, how(exit.code()) + " right after its start", pool));
    Duration wait = backoff.failed(worker.process.startedAt(), now);
    if (backoff.looping()) {
      restart.failed(worker.process.generation(), lastCrash.orElseThrow());
    }
    return wait;
  }

  /** Jobs that left the queue count as its own only if no sound worker can have taken them. */
  private boolean tookJobs(Ended death, List<Worker> others, Instant now) {
    Worker worker = death.worker();
    return worker.activity.lastJobAt().isPresent()
        || (queue.soleHost()
            && queue.movedSince(worker.process.startedAt().plusMillis(1))
            && others.stream()
                .allMatch(
                    other ->
                        other.age(now).compareTo(CrashBackoff.PROVEN) < 0
                            && other.process.generation().equals(worker.process.generation()))
            && queue.takenLately() > 0);
  }

  /**
   * Returns the wait before the next start. One that took jobs has met a bad one, and the command
   * works.
   */
  private Duration died(
      Worker worker, String cause, boolean tookJobs, PoolConfig pool, Instant now) {
    Crash crash = crash(worker, cause, pool);
    lastCrash = Optional.of(crash);
    foundNoJob = false;
    boolean young = worker.age(now).compareTo(CrashBackoff.PROVEN) < 0;
    if (tookJobs || !young) {
      deaths.add(now);
    }
    if (tookJobs) {
      backoff.worked(worker.process.startedAt());
      restart.worked(worker);
      return Duration.ZERO;
    }
    if (worker.age(now).compareTo(CrashBackoff.PROVEN.plus(pool.boot())) < 0) {
      restart.failed(worker.process.generation(), crash);
    }
    return backoff.failed(worker.process.startedAt(), now);
  }

  void launchFailed(String reason, PoolConfig pool, Instant now) {
    Crash crash = new Crash("can't be started: " + reason, List.of());
    lastCrash = Optional.of(crash);
    events.accept(new Event.WorkerLaunchFailed(pool.name(), reason, backoff.failed(now, now)));
    restart.failed(restart.generation(), crash);
  }

  Optional<Trouble> trouble(PoolConfig pool) {
    String text = "%s workers have died on %s within %s minutes; the last one %s.";
    return lastCrash
        .filter(crash -> deaths.size() >= REPEATED_DEATHS && crashLoop().isEmpty())
        .map(
            crash ->
                new Trouble(
                    Trouble.Kind.DEATHS,
                    OptionalLong.empty(),
                    text.formatted(
                        deaths.size(), pool.host(), DEATHS_COUNT_FOR.toMinutes(), crash.cause()),
                    crash.lastOutput()));
  }

  private static Crash crash(Worker worker, String cause, PoolConfig pool) {
    return new Crash(cause, worker.lastOutput.cause(pool.secretsAndEnvironment()));
  }

  private static String how(OptionalInt code) {
    return code.isPresent()
        ? "exited with code " + code.getAsInt()
        : "ended without being asked to";
  }
}
