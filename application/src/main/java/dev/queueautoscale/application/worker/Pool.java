package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The workers of one workload on this host, oldest first. */
final class Pool {
  /** Past this, the operator should know what is being waited for. */
  private static final Duration SLOW_TO_STOP = ofSeconds(30);

  private final String name;
  private final Optional<Workload> configured;
  private final EventSink events;
  private final List<WorkerProcess> workers = new ArrayList<>();
  private final Set<WorkerProcess> killed = new HashSet<>();
  private final Set<WorkerProcess> orphaned = new HashSet<>();
  private final Set<WorkerProcess> slow = new HashSet<>();
  private final CrashBackoff backoff = new CrashBackoff();

  /** A pool with no workload holds adopted workers of one that is no longer configured. */
  Pool(String name, Optional<Workload> configured, EventSink events) {
    this.name = name;
    this.configured = configured;
    this.events = events;
  }

  List<WorkerProcess> workers() {
    return workers;
  }

  List<WorkerProcess> running() {
    return workers.stream()
        .filter(worker -> worker.state() instanceof WorkerState.Running)
        .toList();
  }

  boolean crashing() {
    return backoff.failing();
  }

  /** Relays output, notes exits and enforces the shutdown timeout. */
  void tend(Instant now) {
    for (WorkerProcess worker : List.copyOf(workers)) {
      worker
          .newOutput()
          .forEach(line -> events.accept(new Event.WorkerOutput(name, worker.pid(), line)));
      if (worker.state() instanceof WorkerState.Gone gone) {
        bury(worker, gone, now);
      } else if (worker.state() instanceof WorkerState.Draining draining) {
        waitFor(worker, draining, now);
      } else {
        backoff.stillRunning(worker.startedAt(), now);
      }
    }
  }

  /** The newest go first: they are the likeliest to be booting or idle. */
  void shrinkTo(int target) {
    running().stream().skip(target).forEach(WorkerProcess::askToStop);
  }

  /** Starts one worker, unless the pool is backing off. */
  boolean grow(WorkerLauncher launcher, Instant now) {
    if (configured.isEmpty() || !backoff.allows(now)) {
      return false;
    }
    try {
      workers.add(launcher.launch(configured.get()));
      return true;
    } catch (LaunchException e) {
      events.accept(
          new Event.WorkerLaunchFailed(
              name, String.valueOf(e.getMessage()), backoff.failed(now, now)));
      return false;
    }
  }

  private void waitFor(WorkerProcess worker, WorkerState.Draining draining, Instant now) {
    if (!draining.asked() && orphaned.add(worker)) {
      backoff.failed(worker.startedAt(), now);
      events.accept(new Event.WorkerOrphaned(name, worker.pid()));
    }
    Duration timeout =
        configured
            .map(workload -> workload.settings().workers().shutdownTimeout())
            .orElseGet(worker::shutdownTimeout);
    if (!now.isBefore(draining.since().plus(timeout))) {
      if (killed.add(worker)) {
        events.accept(new Event.WorkerKilled(name, worker.pid(), timeout));
      }
      worker.kill();
    } else if (!now.isBefore(draining.since().plus(SLOW_TO_STOP)) && slow.add(worker)) {
      events.accept(new Event.WorkerSlowToStop(name, worker.pid(), SLOW_TO_STOP, timeout));
    }
  }

  private void bury(WorkerProcess worker, WorkerState.Gone gone, Instant now) {
    if (!orphaned.remove(worker) && !gone.asked()) {
      Duration wait =
          gone.exitCode().orElse(0) == 0 ? Duration.ZERO : backoff.failed(worker.startedAt(), now);
      events.accept(new Event.WorkerExited(name, worker.pid(), gone.exitCode(), wait));
    }
    workers.remove(worker);
    killed.remove(worker);
    slow.remove(worker);
    worker.forget();
  }
}
