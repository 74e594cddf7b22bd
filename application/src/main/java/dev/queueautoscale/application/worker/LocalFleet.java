package dev.queueautoscale.application.worker;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.fleet.Fleet.Room;
import dev.queueautoscale.application.fleet.FleetReport;
import dev.queueautoscale.application.host.CapacityMeter;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.host.MemoryBudget;
import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.QueueStatus;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostCapacity;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fleet of this host's own processes: a pool for each workload. */
@Singleton
public final class LocalFleet implements Fleet {
  /** Discovered queues come and go. */
  private static final int MOST_HABITS = 10_000;

  private final CurrentConfig config;
  private final WorkerLauncher launcher;
  private final CapacityMeter meter;
  private final Faults faults;
  private final EventSink events;

  /** A workload has a pool only while it has workers, a grant or trouble here. */
  private final Map<String, Pool> pools = new LinkedHashMap<>();

  /** By workload, the one that has gone longest without a pool first. */
  private final Map<String, Habits> habits = new LinkedHashMap<>();

  private Optional<Instant> shuttingDownSince = Optional.empty();
  private @Nullable ManagerConfig applied;
  private CapacityMeter.@Nullable Measure host;
  private int totalCeiling;
  private String restart = "";

  @Inject
  public LocalFleet(
      CurrentConfig config,
      WorkerLauncher launcher,
      HostProbe probe,
      Faults faults,
      EventSink events) {
    this.config = config;
    this.launcher = launcher;
    this.meter = new CapacityMeter(probe);
    this.faults = faults;
    this.events = events;
  }

  @Override
  public void tend(Instant now) {
    if (applied == null) {
      adopt(now);
    } else if (!applied.equals(config.get())) {
      pools.forEach((name, pool) -> pool.reconfigure(configOf(name), now));
    }
    applied = config.get();
    faults.contain("", "looking at the workers", launcher::refresh);
    pools.forEach((name, pool) -> faults.contain(name, "tending", () -> pool.tend(now)));
    measure(now);
    pools.values().removeIf(Pool::blank);
  }

  /**
   * Takes over an earlier manager's workers. Those of workloads no longer configured will drain.
   */
  private void adopt(Instant now) {
    Map<String, Integer> alive = new TreeMap<>();
    List<WorkerProcess> found = new ArrayList<>(launcher.adopt());
    // Those that have a slot keep it, and the others get what is left.
    found.sort(Comparator.comparing(worker -> worker.slot().isEmpty()));
    for (WorkerProcess worker : found) {
      pool(worker.workload()).adopt(worker, now);
      if (!(worker.state() instanceof WorkerState.Gone)) {
        alive.merge(worker.workload(), 1, Integer::sum);
        totalCeiling++;
      }
    }
    alive.forEach((name, workers) -> events.accept(new Event.WorkersAdopted(name, workers)));
    pools
        .values()
        .forEach(
            pool -> pool.follow(new Grant(pool.running().size(), pool.running().size()), true));
  }

  private void measure(Instant now) {
    List<WorkerUsage> usage = pools.values().stream().flatMap(pool -> pool.usage(now)).toList();
    int planned = pools.values().stream().mapToInt(pool -> pool.grant().target()).sum();
    host = meter.measure(config.get().limits(), usage, planned, now);
    for (Pool pool : pools.values()) {
      pool.outOfMemory(pool.outOfMemory() && !host.memory().fits(pool.name()));
    }
  }

  @Override
  public FleetReport report() {
    Map<String, PoolReport> reports = new HashMap<>();
    Set<String> exclusive = new HashSet<>();
    for (Pool pool : pools.values()) {
      reports.put(pool.name(), pool.report());
      // A lease is kept until the worker has exited, since its successor waits for that.
      if (pool.exclusive() && (pool.live() > 0 || pool.grant().target() > 0)) {
        exclusive.add(pool.name());
      }
    }
    return new FleetReport(reports, totalCeiling, exclusive, restart);
  }

  @Override
  public Room room() {
    return requireNonNull(host).room();
  }

  @Override
  public void resize(
      Optional<Recommendation> recommendation, Map<String, Instant> leases, Instant now) {
    pools.values().forEach(Pool::reported);
    recommendation.ifPresent(this::follow);
    see(recommendation, now);
    Deque<Pool> mayGrow = new ArrayDeque<>();
    for (Pool pool : pools.values()) {
      boolean barred =
          pool.exclusive() && !now.isBefore(leases.getOrDefault(pool.name(), Instant.MIN));
      if (!barred) {
        mayGrow.add(pool);
      } else if (pool.grant().target() > 0 && !pool.running().isEmpty()) {
        events.accept(new Event.ExclusiveLeaseLost(pool.name()));
      }
      faults.contain(
          pool.name(),
          "stopping workers",
          barred ? () -> pool.stopAll(now) : () -> pool.shrink(now));
    }
    grow(mayGrow, now);
    if (config.get().cluster().enabled()) {
      // The workers then stop in time even if this manager hangs from now on.
      leases.forEach(
          (name, end) -> pool(name).running().forEach(worker -> worker.process.stopAt(end)));
    }
  }

  private void follow(Recommendation recommendation) {
    new TreeMap<>(recommendation.grants())
        .forEach(
            (workload, grant) ->
                pool(workload).follow(grant, recommendation.sparing().contains(workload)));
    totalCeiling = recommendation.totalCeiling();
    restart = recommendation.restart().id();
    pools.values().forEach(pool -> pool.restart(recommendation.restart()));
  }

  private void see(Optional<Recommendation> recommendation, Instant now) {
    WorkerStatuses statuses =
        new WorkerStatuses(recommendation.map(Recommendation::workerStatuses).orElse(Map.of()));
    for (Pool pool : pools.values()) {
      Optional<QueueStatus> queue = recommendation.map(told -> told.queues().get(pool.name()));
      faults.contain(
          pool.name(), "watching workers", () -> pool.see(queue, statuses, shuttingDownSince, now));
    }
  }

  @Override
  public void shutDown(Instant now) {
    shuttingDownSince = shuttingDownSince.or(() -> Optional.of(now));
  }

  @Override
  public void kill(String worker, Instant now) {
    pools.values().forEach(pool -> pool.kill(worker, now));
  }

  /** One start per pool in turn, so that when room runs out each has had some. */
  private void grow(Deque<Pool> line, Instant now) {
    HostCapacity capacity = room().capacity();
    MemoryBudget memory = requireNonNull(host).memory();
    int live = pools.values().stream().mapToInt(Pool::live).sum();
    while (!line.isEmpty() && live < totalCeiling) {
      Pool pool = line.remove();
      int most = pool.running().isEmpty() ? capacity.ignoringCpu() : capacity.workers();
      if (live < most && pool.wantsAnother(now)) {
        pool.outOfMemory(!memory.fits(pool.name()));
        if (!pool.outOfMemory()
            && faults
                .attempt(pool.name(), "a start", () -> pool.grow(launcher, now))
                .orElse(false)) {
          memory.spend(pool.name());
          live++;
          line.add(pool);
        }
      }
    }
  }

  private Pool pool(String workload) {
    return pools.computeIfAbsent(
        workload, name -> new Pool(configOf(name), habitsOf(name), events));
  }

  private Habits habitsOf(String workload) {
    Habits known = Objects.requireNonNullElseGet(habits.remove(workload), Habits::new);
    habits.put(workload, known);
    if (habits.size() > MOST_HABITS) {
      habits.remove(habits.keySet().iterator().next());
    }
    return known;
  }

  private PoolConfig configOf(String name) {
    Optional<Workload> workload =
        faults
            .attempt(name, "setting it up", () -> config.get().catalog().resolve(name))
            .flatMap(found -> found);
    return new PoolConfig(
        name, config.get().me().identity().host(), workload, config.get().secrets());
  }
}
