package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.worker.WorkerLauncher.LaunchException;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps one workload's workers on this host at their grant. */
final class Pool {
  private final EventSink events;

  /** Oldest first. */
  private final List<Worker> workers = new ArrayList<>();

  private final List<Duration> boots = new ArrayList<>();
  private final RollingRestart restart;
  private final Exits exits;
  private PoolConfig config;
  private Recycler recycler;
  private Grant grant = Grant.NONE;
  private boolean outOfMemory;

  Pool(PoolConfig config, EventSink events) {
    this.config = config;
    this.events = events;
    this.restart = new RollingRestart(config.name(), Collections.unmodifiableList(workers), events);
    this.exits = new Exits(restart, events);
    this.recycler = new Recycler(config);
  }

  void reconfigure(PoolConfig next, Instant now) {
    config = next;
    recycler = new Recycler(next);
    // The new config may be the fix for a crash.
    exits.backoff().retryBy(now);
    follow(grant);
  }

  String name() {
    return config.name();
  }

  boolean exclusive() {
    return config.workers().filter(WorkerSettings::exclusive).isPresent();
  }

  Grant grant() {
    return grant;
  }

  void follow(Grant next) {
    grant = config.workload().isPresent() ? next : Grant.NONE;
  }

  boolean outOfMemory() {
    return outOfMemory;
  }

  void outOfMemory(boolean is) {
    outOfMemory = is;
  }

  void adopt(WorkerProcess process) {
    Worker worker = new Worker(process, freeSlot());
    worker.first(Worker.Once.BOOT_TIMED);
    workers.add(worker);
  }

  void restart(Restart order) {
    if (restart.follow(order)) {
      // The release that is being rolled out may be the fix for a crash.
      exits.backoff().reset();
    }
  }

  /** Takes in what the queue's store says of this host's workers. */
  void see(List<WorkerStatus> statuses, Instant now) {
    for (Worker worker : workers) {
      worker.see(statuses);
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
    return workers.isEmpty()
        && grant.equals(Grant.NONE)
        && !exits.backoff().failing()
        && !outOfMemory;
  }

  PoolReport report() {
    List<Worker> running = running();
    return new PoolReport(
        running.size(),
        workers.size() - running.size(),
        grant,
        restart.surge(running, grant.target()),
        exits.crashLoop(),
        restart.state(exits.backoff().failing()),
        outOfMemory,
        List.copyOf(boots),
        Resources.mean(
            running.stream().flatMap(worker -> worker.process.usage().stream()).toList()));
  }

  /** Each timed boot is in one heartbeat only. */
  void reported() {
    boots.clear();
  }

  Stream<WorkerUsage> usage(Instant now) {
    Instant bootedIfBefore = now.minus(config.boot());
    return workers.stream().map(worker -> worker.usage(bootedIfBefore));
  }

  /** Relays output, and passes each worker to whatever looks after its state. */
  void tend(Instant now) {
    exits.backoff().forgiveIfUntried(now);
    for (Worker worker : List.copyOf(workers)) {
      for (String line : worker.newOutput()) {
        events.accept(
            new Event.WorkerOutput(name(), worker.process.pid(), config.secrets().mask(line)));
      }
      WorkerState state = worker.process.state();
      if (state instanceof WorkerState.Gone gone) {
        exits.gone(worker, gone, config, now);
        workers.remove(worker);
        worker.process.forget();
      } else if (state instanceof WorkerState.Draining draining) {
        exits.draining(worker, draining, config, now);
      } else {
        exits.backoff().stillRunning(worker.process.startedAt(), now);
        recycleIfDue(worker, now);
      }
    }
  }

  private void recycleIfDue(Worker worker, Instant now) {
    boolean replacing =
        worker.is(WorkerStatus.Role.TO_BE_REPLACED)
            && running().stream().anyMatch(restart::outdated);
    Optional<String> reason = recycler.due(worker, replacing, now);
    if (reason.isPresent() && worker.first(Worker.Once.RECYCLED)) {
      events.accept(new Event.WorkerRecycled(name(), worker.process.pid(), reason.get()));
    }
  }

  /** Stops the workers that have been replaced, and those beyond the target. */
  void shrinkTo(int target, Instant now) {
    List<Worker> running = running();
    int replaced = restart.due(running, target, config.boot(), now);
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

  /** Idle ones first where the store tells, and else the newest, which are the likeliest to be. */
  private Stream<Worker> inStoppingOrder(List<Worker> running) {
    List<Worker> newestFirst = new ArrayList<>(running);
    Collections.reverse(newestFirst);
    return newestFirst.stream()
        .sorted(
            Comparator.<Worker, Boolean>comparing(worker -> !restart.outdated(worker))
                .thenComparing(restart::knownToWork)
                .thenComparing(worker -> worker.is(WorkerStatus.Role.SCHEDULER))
                .thenComparing(Worker::busy));
  }

  boolean wantsAnother(Instant now) {
    List<Worker> running = running();
    return exits.backoff().allows(now)
        && workers.size() < grant.ceiling()
        && running.size() < grant.target() + restart.surge(running, grant.target());
  }

  /** Starts one worker, and returns whether that worked. */
  boolean grow(WorkerLauncher launcher, Instant now) {
    try {
      int slot = freeSlot();
      workers.add(
          new Worker(
              launcher.launch(config.workload().orElseThrow().inSlot(slot), restart.generation()),
              slot));
      return true;
    } catch (LaunchException e) {
      exits.launchFailed(config.secrets().mask(String.valueOf(e.getMessage())), config, now);
      return false;
    }
  }

  private int freeSlot() {
    BitSet taken = new BitSet();
    workers.forEach(worker -> taken.set(worker.slot));
    return taken.nextClearBit(0);
  }
}
