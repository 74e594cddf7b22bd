package dev.queueautoscale.application.worker;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerReport.State;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.WeakHashMap;

/**
 * Asks a pool's workers to stop, but holds the signal back from one that may die of it in mid-job.
 * Whether they do is learned from those that get it.
 */
final class Stops {
  /** A process without a handler dies well within this. */
  private static final Duration AT_ONCE = ofMillis(1500);

  /** How long a worker that may well have a handler can go on taking jobs after it was to stop. */
  private static final Duration PATIENCE = ofSeconds(30);

  /** A store shows a dead worker's job as abandoned within this. */
  private static final Duration ABANDONED_WITHIN = ofSeconds(45);

  private static final Duration CUT_SHOWN_FOR = ofMinutes(10);

  /** For a worker to put its jobs back, once its grace is over. */
  private static final Duration TIME_TO_GIVE_UP = ofSeconds(5);

  /** An idle worker takes a waiting job within this and two polls, if it ever does. */
  private static final Duration TAKES_A_JOB_WITHIN = ofSeconds(10);

  private record Signalled(boolean inAJob, boolean booted) {}

  private record Death(long pid, Instant at) {}

  private final Habits habits;
  private final QueueView queue;
  private final EventSink events;

  /** Those of which it has yet to show whether they survive it. */
  private final Map<Worker, Signalled> signalled = new HashMap<>();

  /** Timed from the tick after the signal, since a slow tick sends it long after its own time. */
  private final Map<Worker, Instant> outlivedSince = new WeakHashMap<>();

  private Optional<Death> suspected = Optional.empty();
  private Optional<Death> cut = Optional.empty();

  Stops(Habits habits, QueueView queue, EventSink events) {
    this.habits = habits;
    this.queue = queue;
    this.events = events;
  }

  /**
   * Whether it is left out of a scale-down, since it has a job, or would lose one that it may have.
   */
  boolean spares(Worker worker, PoolConfig pool, Instant now) {
    return worker.is(State.BUSY)
        || (mayDie(worker, pool) && !hasNoJob(worker))
        || wouldAbort(worker, pool, now);
  }

  /**
   * Signals the workers that are to stop, where that is safe or, as for a lease that runs out,
   * {@code urgent}.
   */
  void signal(List<Worker> workers, PoolConfig pool, boolean urgent, Instant now) {
    noteSurvivors(now);
    for (Worker worker : workers) {
      boolean atOnce = urgent || !worker.process.takesJobs();
      if (worker.awaitsSignal()
          && (atOnce || !wouldAbort(worker, pool, now))
          && (atOnce || !mayDie(worker, pool) || hasNoJob(worker) || worthTrying(worker, now))) {
        if (pool.stopPlan().mayLackHandler()) {
          // Any process dies of a signal that comes before it has set up its handler.
          boolean booted =
              worker.activity.ready() || worker.age(now).compareTo(CrashBackoff.PROVEN) > 0;
          signalled.put(worker, new Signalled(worker.is(State.BUSY), booted));
        }
        worker.process.askToStop();
      }
    }
    suspected = suspected.filter(death -> now.isBefore(death.at().plus(ABANDONED_WITHIN)));
    if (suspected.isPresent() && queue.parked()) {
      noteCut(suspected.get(), pool);
    }
    cut = cut.filter(death -> now.isBefore(death.at().plus(CUT_SHOWN_FOR)));
  }

  private boolean mayDie(Worker worker, PoolConfig pool) {
    return (pool.stopPlan().mayLackHandler() && habits.handler != Habits.Handler.PRESENT)
        || (worker.activity.signs().lacksHandler() && worker.is(State.BUSY));
  }

  /** Whether its own grace could end a job that it has, or is about to take. A kill is worse. */
  private boolean wouldAbort(Worker worker, PoolConfig pool, Instant now) {
    Optional<Duration> grace = pool.stopPlan().grace();
    if (grace.isEmpty()
        || !worker.process.takesJobs()
        || worker.isKilledBy(now.plus(grace.get()).plus(TIME_TO_GIVE_UP))) {
      return false;
    }
    boolean idle =
        worker.is(State.IDLE)
            || (worker.is(State.BOOTING) && queue.noneTakenSince(worker.process.startedAt()));
    Duration patience = TAKES_A_JOB_WITHIN.plus(pool.sleep().multipliedBy(2));
    boolean takesNone =
        queue.waited(now).compareTo(patience) > 0
            && now.isAfter(worker.activity.since().plus(patience));
    return !queue.fresh() || !idle || (queue.jobsWait() && !takesNone);
  }

  private boolean hasNoJob(Worker worker) {
    return queue.fresh() && (worker.is(State.IDLE) || queue.noneRunning());
  }

  /**
   * A worker that is never idle can't be stopped otherwise, so one at a time gets the benefit of
   * the doubt.
   */
  private boolean worthTrying(Worker worker, Instant now) {
    boolean overdue =
        worker.state() instanceof WorkerState.Draining wanted
            && now.isAfter(wanted.since().plus(PATIENCE));
    return habits.handler == Habits.Handler.UNKNOWN
        && !worker.activity.signs().lacksHandler()
        && signalled.isEmpty()
        && (queue.jobsWait() || (overdue && (queue.takenLately() > 0 || !queue.known())));
  }

  private void noteSurvivors(Instant now) {
    boolean any =
        signalled
            .keySet()
            .removeIf(
                worker ->
                    now.isAfter(outlivedSince.computeIfAbsent(worker, key -> now).plus(AT_ONCE))
                        && worker.activity.signs().present());
    habits.handler = any ? Habits.Handler.PRESENT : habits.handler;
  }

  void gone(Worker worker, WorkerState.Gone gone, PoolConfig pool, Instant now) {
    Signalled stop = signalled.remove(worker);
    if (stop == null || worker.was(Worker.Once.KILLED)) {
      return;
    }
    Death death = new Death(worker.process.pid(), now);
    // A script between us and the worker can hide how it ended, but its store won't.
    suspected = queue.parked() ? suspected : Optional.of(death);
    if (stop.booted()
        && gone.exitCode().equals(OptionalInt.of(128 + pool.stopPlan().signal().number()))) {
      noteMissingHandler(pool);
      if (stop.inAJob()) {
        noteCut(death, pool);
      }
    } else if (gone.exitCode().equals(OptionalInt.of(0)) && cut.isEmpty()) {
      habits.handler = Habits.Handler.PRESENT;
    }
  }

  private void noteCut(Death death, PoolConfig pool) {
    noteMissingHandler(pool);
    cut = Optional.of(death);
    suspected = Optional.empty();
  }

  private void noteMissingHandler(PoolConfig pool) {
    if (habits.handler != Habits.Handler.MISSING) {
      events.accept(new Event.StopSignalUnhandled(pool.name(), pool.stopPlan().signal()));
    }
    habits.handler = Habits.Handler.MISSING;
  }

  /** Whether there is still something to watch for, or to show. */
  boolean eventful() {
    return suspected.isPresent() || cut.isPresent();
  }

  Optional<Trouble> trouble(PoolConfig pool) {
    String text = "Worker %s on %s died of SIG%s in mid-job. %s";
    return cut.map(
        death ->
            new Trouble(
                Trouble.Kind.JOB_CUT,
                OptionalLong.empty(),
                text.formatted(death.pid(), pool.host(), pool.stopPlan().signal(), remedy(pool)),
                List.of()));
  }

  static String remedy(PoolConfig pool) {
    String text =
        pool.stopPlan().grace().isPresent()
            ? "Have the worker finish its jobs on SIG%1$s, as check describes, and set stop_signal: %1$s."
            : "Have the worker handle SIG%s: finish the job, then exit with 0.";
    return text.formatted(pool.stopPlan().signal());
  }
}
