package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.QueueStatus;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerReport.State;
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
  /** Past this, the operator should know what is being waited for. */
  private static final Duration SLOW_TO_STOP = ofSeconds(30);

  /** Its processes and its store are looked at in turn, and a boot can end between the two. */
  private static final Duration HANDLER_DOUBT = ofSeconds(3);

  /** Those that are the least likely to have a job come first. */
  private static final List<State> STOPPING_ORDER =
      List.of(State.BOOTING, State.IDLE, State.UNKNOWN, State.BUSY);

  private final Habits habits;
  private final EventSink events;

  /** Oldest first. */
  private final List<Worker> workers = new ArrayList<>();

  private final List<Duration> boots = new ArrayList<>();
  private final QueueView queue = new QueueView();
  private final RollingRestart restart;
  private final Exits exits;
  private final Stops stops;
  private final Kills kills;
  private final Stragglers stragglers;
  private PoolConfig config;
  private Recycler recycler;
  private Grant grant = Grant.NONE;
  private boolean sparing;
  private boolean outOfMemory;
  private List<Trouble> troubles = List.of();

  Pool(PoolConfig config, Habits habits, EventSink events) {
    this.config = config;
    this.habits = habits;
    this.events = events;
    this.restart = new RollingRestart(config.name(), Collections.unmodifiableList(workers), events);
    this.exits = new Exits(restart, habits, queue, events);
    this.stops = new Stops(habits, queue, events);
    this.kills = new Kills(events);
    this.stragglers = new Stragglers(habits, queue);
    this.recycler = new Recycler(config);
  }

  void reconfigure(PoolConfig next, Instant now) {
    config = next;
    recycler = new Recycler(next);
    // The new config may be the fix for a crash.
    exits.backoff().retryBy(now);
    exits.liftRefusal();
    follow(grant, sparing);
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

  /** A grant that is {@code sparing} stops no worker that has a job. */
  void follow(Grant next, boolean sparing) {
    this.grant = config.workload().isPresent() ? next : Grant.NONE;
    this.sparing = config.workload().isPresent() && sparing;
  }

  boolean outOfMemory() {
    return outOfMemory;
  }

  void outOfMemory(boolean is) {
    outOfMemory = is;
  }

  void adopt(WorkerProcess process, Instant now) {
    workers.add(new Worker(process, process.slot().orElseGet(this::freeSlot), true, now));
  }

  void restart(Restart order) {
    if (restart.follow(order)) {
      // The release that is being rolled out may be the fix for a crash.
      exits.backoff().reset();
      exits.liftRefusal();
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
        && !exits.eventful()
        && !stops.eventful()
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
            running.stream().flatMap(worker -> worker.process.usage().stream()).toList()),
        workers.stream().map(Worker::report).toList(),
        Stream.concat(halt().stream(), troubles.stream()).toList());
  }

  private Optional<Trouble> halt() {
    return restart.trouble(config.host(), exits.backoff().failing());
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
      relayOutput(worker, now);
      WorkerState state = worker.state();
      if (state instanceof WorkerState.Gone gone) {
        exits.gone(worker, gone, now);
        stops.gone(worker, gone, config, now);
        workers.remove(worker);
        worker.process.forget();
      } else if (state instanceof WorkerState.Draining draining) {
        noteDraining(worker, draining, now);
      } else {
        exits.backoff().stillRunning(worker.process.startedAt(), now);
        recycleIfDue(worker, now);
      }
    }
  }

  private void relayOutput(Worker worker, Instant now) {
    List<String> lines = new ArrayList<>();
    for (String written : worker.process.newOutput()) {
      lines.add(LastOutput.plain(written));
    }
    worker.activity.read(lines, config, habits, now);
    lines.replaceAll(config.secrets()::mask);
    worker.lastOutput.add(lines);
    lines.forEach(
        line -> events.accept(new Event.WorkerOutput(name(), worker.process.pid(), line)));
  }

  private void noteDraining(Worker worker, WorkerState.Draining draining, Instant now) {
    if (!draining.asked()
        && !worker.was(Worker.Once.KILLED)
        && worker.first(Worker.Once.ORPHANED)) {
      exits.orphaned(worker, config, now);
    } else if (draining.asked()
        && !now.isBefore(draining.since().plus(SLOW_TO_STOP))
        && worker.first(Worker.Once.SLOW_TO_STOP)) {
      events.accept(new Event.WorkerSlowToStop(name(), worker.process.pid(), SLOW_TO_STOP));
    }
  }

  private void recycleIfDue(Worker worker, Instant now) {
    if (worker.was(Worker.Once.RECYCLED)) {
      return;
    }
    boolean replacing =
        worker.is(WorkerStatus.Role.TO_BE_REPLACED)
            && running().stream().anyMatch(restart::outdated);
    Optional<String> reason =
        recycler.due(worker, replacing, now).or(() -> stragglers.due(worker, config, now));
    if (reason.isPresent() && worker.first(Worker.Once.RECYCLED)) {
      events.accept(new Event.WorkerRecycled(name(), worker.process.pid(), reason.get()));
    }
  }

  /** Takes in what the stores say, and acts on what each worker then turns out to be doing. */
  void see(
      Optional<QueueStatus> status,
      WorkerStatuses statuses,
      Optional<Instant> shuttingDownSince,
      Instant now) {
    queue.see(status, now);
    habits.countedInFlight |= queue.showsRunningJobs();
    for (Worker worker : workers) {
      // A leader of release 0.1.0 sends statuses, but none of the queue.
      boolean fresh =
          queue.fresh()
              || (status.isEmpty() && !statuses.ofProcesses(worker.process.pids()).isEmpty());
      worker.activity.see(
          worker.process.signs(),
          worker.statuses(statuses, fresh, now),
          queue,
          config,
          habits,
          now);
      worker.newlyTimedBoot(now).ifPresent(boots::add);
      worker.adviseStop(
          kills.enforce(worker, config, shuttingDownSince, now),
          grant.target() == 0,
          config.workload().isPresent() && !queue.known());
      refuseIfUnsafe(worker, now);
    }
    exits.judge(workers, config, now);
    noteTroubles(now);
  }

  /**
   * Only a framework's worker is known to be one, and so to need a handler by the time it has a
   * job.
   */
  private void refuseIfUnsafe(Worker worker, Instant now) {
    if (!worker.running() || config.stopPlan().program().isEmpty()) {
      return;
    }
    if (worker.is(State.BUSY)
        && worker.activity.signs().present()
        && !worker.activity.signs().lacksHandler()) {
      habits.handler = Habits.Handler.PRESENT;
    }
    boolean missing =
        worker
            .activity
            .handlerMissingSince()
            .filter(since -> now.isAfter(since.plus(HANDLER_DOUBT)))
            .isPresent();
    if (missing && habits.handler != Habits.Handler.PRESENT) {
      exits.refuse(
          "its command runs jobs in a process that dies of SIG%s, as queue:listen, --once and a PHP without pcntl do; name the worker itself in command, or end the script with exec and the worker, then reload"
              .formatted(config.stopPlan().signal()),
          config);
      workers.forEach(each -> each.wantStop(now));
    }
  }

  private void noteTroubles(Instant now) {
    List<Trouble> found = new ArrayList<>();

    exits.trouble(config).ifPresent(found::add);
    stops.trouble(config).ifPresent(found::add);
    boolean blocked = workers.size() >= grant.ceiling() && running().size() < grant.target();
    found.addAll(stragglers.troubles(workers, blocked, config, now));
    for (Trouble trouble : found) {
      if (troubles.stream()
          .noneMatch(
              known -> known.kind() == trouble.kind() && known.pid().equals(trouble.pid()))) {
        events.accept(new Event.WorkerTroubleFound(name(), trouble));
      }
    }
    troubles = List.copyOf(found);
  }

  void kill(String identity, Instant now) {
    for (Worker worker : workers) {
      if (worker.process.identity().equals(identity)) {
        kills.kill(worker, config, worker.age(now), Event.WorkerKilled.Cause.ORDERED);
      }
    }
  }

  /** Stops the workers that have been replaced, and those beyond the target. */
  void shrink(Instant now) {
    List<Worker> running = running();
    int replaced = restart.due(running, grant.target(), config.boot(), now);
    if (replaced > 0) {
      inStoppingOrder(running)
          .filter(restart::outdated)
          .limit(replaced)
          .forEach(worker -> worker.wantStop(now));
      running = running();
    }
    int surplus = running.size() - grant.target() - restart.surge(running, grant.target());
    if (surplus > 0) {
      inStoppingOrder(running)
          .limit(surplus)
          .filter(
              worker -> !sparing || restart.outdated(worker) || !stops.spares(worker, config, now))
          .forEach(worker -> worker.wantStop(now));
    }
    stops.signal(workers, config, false, now);
  }

  /** Signals every worker now, as an exclusive one without its lease must be. */
  void stopAll(Instant now) {
    restart.due(running(), 0, config.boot(), now);
    workers.forEach(worker -> worker.wantStop(now));
    stops.signal(workers, config, true, now);
  }

  /** Among equals the newest, which are the likeliest to be idle. */
  private Stream<Worker> inStoppingOrder(List<Worker> running) {

    List<Worker> newestFirst = new ArrayList<>(running);
    Collections.reverse(newestFirst);
    return newestFirst.stream()
        .sorted(
            Comparator.<Worker, Boolean>comparing(worker -> !restart.outdated(worker))
                .thenComparing(restart::knownToWork)
                .thenComparing(worker -> !stragglers.suspects(worker))
                .thenComparing(worker -> worker.is(WorkerStatus.Role.SCHEDULER))
                .thenComparing(worker -> STOPPING_ORDER.indexOf(worker.activity.state())));
  }

  boolean wantsAnother(Instant now) {
    List<Worker> running = running();
    return exits.allowStart(now)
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
              slot,
              false,
              now));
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
