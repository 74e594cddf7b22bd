package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.Crash;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Sees a pool's workers out: waits for those that stop, and tells a crash from an ordinary exit.
 */
final class Exits {
  /** Past this, the operator should know what is being waited for. */
  private static final Duration SLOW_TO_STOP = ofSeconds(30);

  private final RollingRestart restart;
  private final EventSink events;
  private final CrashBackoff backoff = new CrashBackoff();
  private Optional<Crash> lastCrash = Optional.empty();

  Exits(RollingRestart restart, EventSink events) {
    this.restart = restart;
    this.events = events;
  }

  CrashBackoff backoff() {
    return backoff;
  }

  /** The latest crash, while starts keep failing. */
  Optional<Crash> crashLoop() {
    return lastCrash.filter(crash -> backoff.looping());
  }

  /** Enforces the shutdown timeout. */
  void draining(Worker worker, WorkerState.Draining draining, PoolConfig pool, Instant now) {
    long pid = worker.process.pid();
    if (!draining.asked() && worker.first(Worker.Once.ORPHANED)) {
      events.accept(new Event.WorkerOrphaned(pool.name(), pid));
      crashed(worker, "died and left processes behind", pool, now);
    }
    Duration timeout =
        pool.workers()
            .map(settings -> settings.timeouts().shutdown())
            .orElseGet(worker.process::shutdownTimeout)
            .orElse(ofSeconds(3600));
    if (!now.isBefore(draining.since().plus(timeout))) {
      if (worker.first(Worker.Once.KILLED)) {
        events.accept(new Event.WorkerKilled(pool.name(), pid, timeout));
      }
      worker.process.kill();
    } else if (draining.asked()
        && !now.isBefore(draining.since().plus(SLOW_TO_STOP))
        && worker.first(Worker.Once.SLOW_TO_STOP)) {
      events.accept(new Event.WorkerSlowToStop(pool.name(), pid, SLOW_TO_STOP, timeout));
    }
  }

  void gone(Worker worker, WorkerState.Gone gone, PoolConfig pool, Instant now) {
    if (gone.asked() || worker.was(Worker.Once.ORPHANED)) {
      return;
    }
    int code = gone.exitCode().orElse(0);
    Duration wait = Duration.ZERO;
    if (pool.exitsByDesign(code)) {
      restart.exitedCleanly(worker, worker.age(now).compareTo(pool.boot()) < 0);
    } else {
      wait = crashed(worker, "exited with code " + code, pool, now);
    }
    events.accept(new Event.WorkerExited(pool.name(), worker.process.pid(), gone.exitCode(), wait));
  }

  void launchFailed(String reason, PoolConfig pool, Instant now) {
    lastCrash = Optional.of(new Crash("can't be started: " + reason, List.of()));
    events.accept(new Event.WorkerLaunchFailed(pool.name(), reason, backoff.failed(now, now)));
    restart.failed(restart.generation());
  }

  /** Returns the wait before the next start. */
  private Duration crashed(Worker worker, String cause, PoolConfig pool, Instant now) {
    lastCrash = Optional.of(new Crash(cause, worker.lastOutput(pool.secretsAndEnvironment())));
    if (worker.age(now).compareTo(CrashBackoff.PROVEN.plus(pool.boot())) < 0) {
      restart.failed(worker.process.generation());
    }
    return backoff.failed(worker.process.startedAt(), now);
  }
}
