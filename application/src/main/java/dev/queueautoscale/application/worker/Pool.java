package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.RestartState;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.settings.Recycling;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The workers of one workload on this host, oldest first. */
final class Pool {
  /** Past this, the operator should know what is being waited for. */
  private static final Duration SLOW_TO_STOP = ofSeconds(30);

  private static final Duration SHORTEST_BOOT = ofSeconds(3);

  private final String name;
  private final Optional<Workload> configured;
  private final Secrets secrets;
  private final EventSink events;
  private final Duration boot;
  private final RollingRestart restart;
  private final Recycler recycler;
  private final List<Worker> workers = new ArrayList<>();
  private final List<Duration> boots = new ArrayList<>();
  private final CrashBackoff backoff = new CrashBackoff();
  private Optional<Crash> lastCrash = Optional.empty();
  private Grant grant = Grant.NONE;

  /** A pool with no workload holds adopted workers of one that is no longer configured. */
  Pool(String name, Optional<Workload> configured, Secrets secrets, EventSink events) {
    this.name = name;
    this.configured = configured;
    this.secrets = secrets;
    this.events = events;
    this.boot =
        configured
            .map(workload -> workload.settings().spawn().fallback().multipliedBy(3).dividedBy(2))
            .filter(told -> told.compareTo(SHORTEST_BOOT) > 0)
            .orElse(SHORTEST_BOOT);
    this.restart = new RollingRestart(boot);
    this.recycler =
        new Recycler(
            configured
                .map(workload -> workload.settings().workers().recycling())
                .orElse(Recycling.NEVER),
            boot);
  }

  String name() {
    return name;
  }

  boolean exclusive() {
    return configured.filter(workload -> workload.settings().workers().exclusive()).isPresent();
  }

  Grant grant() {
    return grant;
  }

  void follow(Grant next) {
    grant = configured.isPresent() ? next : Grant.NONE;
  }

  void adopt(WorkerProcess process) {
    Worker worker = new Worker(process);
    worker.first(Worker.Once.BOOT_TIMED);
    workers.add(worker);
  }

  void restart(Restart order) {
    if (restart.begin(order.id(), workers)) {
      // The release that is being rolled out may be the fix.
      backoff.reset();
    }
    if (order.halted().contains(name)) {
      restart.haltedElsewhere(workers);
    }
  }

  void attend(List<WorkerStatus> workerStatuses, Instant now) {
    for (Worker worker : workers) {
      worker.attend(workerStatuses);
      worker.newlyTimedBoot(now).ifPresent(boots::add);
    }
  }

  int live() {
    return workers.size();
  }

  List<Worker> running() {
    return workers.stream().filter(Worker::running).toList();
  }

  /** Whether there is nothing to it that a new pool would not have. */
  boolean blank() {
    return workers.isEmpty() && grant.equals(Grant.NONE) && !backoff.failing();
  }

  PoolReport report() {
    List<Worker> running = running();
    RestartState state = restart.state(workers, backoff.failing());
    return new PoolReport(
        running.size(),
        workers.size() - running.size(),
        grant,
        restart.surge(running, grant.target()),
        lastCrash.filter(crash -> backoff.looping()),
        state,
        List.copyOf(boots),
        Resources.mean(
            running.stream().flatMap(worker -> worker.process.usage().stream()).toList()));
  }

  void reported() {
    boots.clear();
  }

  Stream<WorkerUsage> usage(Instant now) {
    return workers.stream()
        .map(
            worker ->
                new WorkerUsage(
                    name, worker.age(now).compareTo(boot) >= 0, worker.process.usage()));
  }

  /** Relays output, notes exits and enforces the shutdown timeout. */
  void tend(Instant now) {
    backoff.forgiveIfUntried(now);
    for (Worker worker : List.copyOf(workers)) {
      List<String> lines = worker.process.newOutput();
      worker.wrote(lines);
      lines.forEach(
          line ->
              events.accept(
                  new Event.WorkerOutput(name, worker.process.pid(), secrets.mask(line))));
      WorkerState state = worker.process.state();
      if (state instanceof WorkerState.Gone gone) {
        bury(worker, gone, now);
      } else if (state instanceof WorkerState.Draining draining) {
        waitFor(worker, draining, now);
      } else {
        backoff.stillRunning(worker.process.startedAt(), now);
        recycleIfDue(worker, now);
      }
    }
  }

  /** Stops the workers that have been replaced, and those beyond the target. */
  void shrinkTo(int target, Instant now) {
    List<Worker> running = running();
    int replaced = restart.due(running, target, now);
    if (replaced > 0) {
      inStoppingOrder(running)
          .filter(restart::outdated)
          .limit(replaced)
          .forEach(worker -> worker.process.askToStop());
      running = running();
    }
    int surplus = running.size() - target - restart.surge(running, target);
    if (surplus > 0) {
      inStoppingOrder(running).limit(surplus).forEach(worker -> worker.process.askToStop());
    }
  }

  boolean wantsAnother(Instant now) {
    List<Worker> running = running();
    return backoff.allows(now)
        && workers.size() < grant.ceiling()
        && running.size() < grant.target() + restart.surge(running, grant.target());
  }

  /** Starts one worker, and returns whether that worked. */
  boolean grow(WorkerLauncher launcher, Instant now) {
    try {
      workers.add(new Worker(launcher.launch(configured.orElseThrow(), restart.generation())));
      return true;
    } catch (LaunchException e) {
      String reason = secrets.mask(String.valueOf(e.getMessage()));
      lastCrash = Optional.of(new Crash("can't be started: " + reason, List.of()));
      events.accept(new Event.WorkerLaunchFailed(name, reason, backoff.failed(now, now)));
      haltRestart(restart.generation());
      return false;
    }
  }

  /** Idle ones first where the store tells, and else the newest, which are the likeliest to be. */
  private Stream<Worker> inStoppingOrder(List<Worker> running) {
    List<Worker> newestFirst = new ArrayList<>(running);
    Collections.reverse(newestFirst);
    return newestFirst.stream()
        .sorted(
            Comparator.<Worker, Boolean>comparing(worker -> !restart.outdated(worker))
                .thenComparing(restart::precious)
                .thenComparing(worker -> worker.is(WorkerStatus.Role.SCHEDULER))
                .thenComparing(Worker::busy));
  }

  private void recycleIfDue(Worker worker, Instant now) {
    recycler
        .due(
            worker,
            worker.is(WorkerStatus.Role.TO_BE_REPLACED)
                && running().stream().anyMatch(restart::outdated),
            now)
        .filter(reason -> worker.first(Worker.Once.RECYCLED))
        .ifPresent(
            reason -> events.accept(new Event.WorkerRecycled(name, worker.process.pid(), reason)));
  }

  private void waitFor(Worker worker, WorkerState.Draining draining, Instant now) {
    long pid = worker.process.pid();
    if (!draining.asked() && worker.first(Worker.Once.ORPHANED)) {
      events.accept(new Event.WorkerOrphaned(name, pid));
      crashed(worker, "died and left processes behind", now);
    }
    Duration timeout =
        configured
            .map(workload -> workload.settings().workers().shutdownTimeout())
            .orElseGet(worker.process::shutdownTimeout);
    if (!now.isBefore(draining.since().plus(timeout))) {
      if (worker.first(Worker.Once.KILLED)) {
        events.accept(new Event.WorkerKilled(name, pid, timeout));
      }
      worker.process.kill();
    } else if (draining.asked()
        && !now.isBefore(draining.since().plus(SLOW_TO_STOP))
        && worker.first(Worker.Once.SLOW_TO_STOP)) {
      events.accept(new Event.WorkerSlowToStop(name, pid, SLOW_TO_STOP, timeout));
    }
  }

  private void bury(Worker worker, WorkerState.Gone gone, Instant now) {
    if (!worker.was(Worker.Once.ORPHANED) && !gone.asked()) {
      int code = gone.exitCode().orElse(0);
      Duration wait = Duration.ZERO;
      if (!configured
          .map(workload -> workload.command().plannedExitCodes().contains(code))
          .orElse(code == 0)) {
        wait = crashed(worker, "exited with code " + code, now);
      } else if (!restart.exitedCleanly(worker, workers, now)) {
        haltRestart(worker.process.generation());
      }
      events.accept(new Event.WorkerExited(name, worker.process.pid(), gone.exitCode(), wait));
    }
    workers.remove(worker);
    worker.process.forget();
  }

  /** Returns the wait before the next start. */
  private Duration crashed(Worker worker, String cause, Instant now) {
    // This output leaves the host, so no value of the workload's env may be in it.
    lastCrash =
        Optional.of(
            new Crash(
                cause,
                worker.lastOutput(
                    secrets.and(
                        configured
                            .map(workload -> workload.command().environment().values())
                            .orElse(List.of())))));
    if (worker.age(now).compareTo(CrashBackoff.PROVEN.plus(boot)) < 0) {
      haltRestart(worker.process.generation());
    }
    return backoff.failed(worker.process.startedAt(), now);
  }

  private void haltRestart(String generation) {
    if (restart.failed(generation, workers)) {
      events.accept(
          new Event.RestartHalted(
              name, (int) running().stream().filter(restart::precious).count()));
    }
  }
}
