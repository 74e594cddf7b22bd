package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.CapacityMeter;
import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Secrets;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Keeps this host's processes at the standing recommendation. Without a new one, it holds. */
public final class Supervisor {
  private final Catalog catalog;
  private final WorkerLauncher launcher;
  private final Secrets secrets;
  private final EventSink events;

  /** Only the workloads that have something going on here. */
  private final Map<String, Pool> pools = new LinkedHashMap<>();

  private int totalCeiling;
  private String restart = "";

  public Supervisor(Catalog catalog, WorkerLauncher launcher, Secrets secrets, EventSink events) {
    this.catalog = catalog;
    this.launcher = launcher;
    this.secrets = secrets;
    this.events = events;
  }

  /**
   * Takes over an earlier manager's workers. Those of workloads no longer configured will drain.
   */
  public void adopt() {
    Map<String, Integer> alive = new TreeMap<>();
    for (WorkerProcess worker : launcher.adopt()) {
      pool(worker.workload()).adopt(worker);
      if (!(worker.state() instanceof WorkerState.Gone)) {
        alive.merge(worker.workload(), 1, Integer::sum);
        totalCeiling++;
      }
    }
    alive.forEach((name, workers) -> events.accept(new Event.WorkersAdopted(name, workers)));
    pools
        .values()
        .forEach(pool -> pool.follow(new Grant(pool.running().size(), pool.running().size())));
  }

  /** Catches up with what the workers have done since the last tick. */
  public void tend(Instant now) {
    launcher.refresh();
    pools.values().forEach(pool -> pool.tend(now));
    pools.values().removeIf(Pool::blank);
  }

  /** Workloads that the recommendation doesn't name are held. */
  public void follow(Recommendation recommendation, Instant now) {
    new TreeMap<>(recommendation.grants())
        .forEach((workload, grant) -> pool(workload).follow(grant));
    totalCeiling = recommendation.totalCeiling();
    restart = recommendation.restart().id();
    pools.forEach(
        (name, pool) -> {
          pool.restart(recommendation.restart());
          pool.attend(recommendation.workerStatuses().getOrDefault(name, List.of()), now);
        });
  }

  public void drainAll(Instant now) {
    totalCeiling = 0;
    for (Pool pool : pools.values()) {
      pool.follow(Grant.NONE);
      pool.shrinkTo(0, now);
    }
  }

  /**
   * Stops and starts workers to match the grants.
   *
   * @param barred workloads that may run no worker here, whatever their grant
   */
  public void reconcile(CapacityMeter.Measure host, Set<String> barred, Instant now) {
    pools.forEach(
        (name, pool) -> pool.shrinkTo(barred.contains(name) ? 0 : pool.grant().target(), now));

    // One start per pool in turn, so that when room runs out each has had some.
    Deque<Pool> line = new ArrayDeque<>(pools.values());
    line.removeIf(pool -> barred.contains(pool.name()));
    int live = live();
    while (!line.isEmpty() && live < totalCeiling) {
      Pool pool = line.remove();
      boolean room =
          live
              < (pool.running().isEmpty()
                  ? host.capacity().ignoringCpu()
                  : host.capacity().workers());
      if (room
          && pool.wantsAnother(now)
          && host.memory().take(pool.name())
          && pool.grow(launcher, now)) {
        live++;
        line.add(pool);
      }
    }
  }

  /** Makes sure that a workload's workers are asked to stop by a deadline, come what may. */
  public void stopAt(String workload, Instant deadline) {
    pool(workload).running().forEach(worker -> worker.process.stopAt(deadline));
  }

  public Set<String> exclusiveWorkloads() {
    return pools.values().stream()
        .filter(Pool::exclusive)
        .map(Pool::name)
        .collect(Collectors.toSet());
  }

  public int live() {
    return pools.values().stream().mapToInt(Pool::live).sum();
  }

  public int planned() {
    return pools.values().stream().mapToInt(pool -> pool.grant().target()).sum();
  }

  public int totalCeiling() {
    return totalCeiling;
  }

  /** The id of the latest restart that this host has heard of. */
  public String restart() {
    return restart;
  }

  public PoolReport report(String workload) {
    return Optional.ofNullable(pools.get(workload)).map(Pool::report).orElse(PoolReport.NONE);
  }

  /** For a heartbeat: each timed boot is in one report only. */
  public Map<String, PoolReport> takeReport() {
    Map<String, PoolReport> report = new HashMap<>();
    pools.forEach(
        (name, pool) -> {
          report.put(name, pool.report());
          pool.reported();
        });
    return report;
  }

  public List<WorkerUsage> usage(Instant now) {
    return pools.values().stream().flatMap(pool -> pool.usage(now)).toList();
  }

  private Pool pool(String workload) {
    return pools.computeIfAbsent(
        workload, name -> new Pool(name, catalog.resolve(name), secrets, events));
  }
}
