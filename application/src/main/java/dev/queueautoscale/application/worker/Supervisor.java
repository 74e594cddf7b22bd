package dev.queueautoscale.application.worker;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostCapacity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps this host's processes at the standing recommendation. Without a new one, it holds. */
public final class Supervisor {
  private final WorkerLauncher launcher;
  private final EventSink events;
  private final List<Workload> workloads;
  private final Map<String, Pool> pools = new LinkedHashMap<>();
  private final Map<String, Grant> grants = new HashMap<>();
  private int totalCeiling;

  public Supervisor(List<Workload> workloads, WorkerLauncher launcher, EventSink events) {
    this.workloads = workloads;
    this.launcher = launcher;
    this.events = events;
    workloads.forEach(
        workload ->
            pools.put(workload.name(), new Pool(workload.name(), Optional.of(workload), events)));
  }

  /**
   * Takes over an earlier manager's workers. Those of workloads no longer configured will drain.
   */
  public void adopt() {
    for (WorkerProcess worker : launcher.adopt()) {
      pools
          .computeIfAbsent(worker.workload(), name -> new Pool(name, Optional.empty(), events))
          .workers()
          .add(worker);
    }
    pools.forEach(
        (name, pool) -> {
          int alive =
              (int)
                  pool.workers().stream()
                      .filter(worker -> !(worker.state() instanceof WorkerState.Gone))
                      .count();
          totalCeiling += alive;
          if (alive > 0) {
            events.accept(new Event.WorkersAdopted(name, alive));
          }
        });
    for (Workload workload : workloads) {
      int running = pool(workload.name()).running().size();
      grants.put(workload.name(), new Grant(running, running));
    }
  }

  /** Catches up with what the workers have done since the last tick. */
  public void tend(Instant now) {
    launcher.refresh();
    pools.values().forEach(pool -> pool.tend(now));
  }

  /** Workloads that the recommendation doesn't name are held. */
  public void follow(Recommendation recommendation) {
    grants.replaceAll(
        (workload, standing) -> recommendation.grants().getOrDefault(workload, standing));
    totalCeiling = recommendation.totalCeiling();
  }

  public void drainAll() {
    grants.replaceAll((workload, standing) -> Grant.NONE);
    totalCeiling = 0;
    pools.values().forEach(pool -> pool.shrinkTo(0));
  }

  /**
   * Stops and starts workers to match the grants.
   *
   * @param barred workloads that may run no worker here, whatever their grant
   */
  public void reconcile(HostCapacity capacity, Set<String> barred, Instant now) {
    pools.forEach((name, pool) -> pool.shrinkTo(barred.contains(name) ? 0 : grant(name).target()));
    // One start per pool in turn, so that when room runs out each has had some.
    Deque<String> line = new ArrayDeque<>(pools.keySet());
    line.removeAll(barred);
    int live = live();
    while (!line.isEmpty() && live < totalCeiling) {
      String name = line.remove();
      Pool pool = pool(name);
      int running = pool.running().size();
      boolean room = live < (running == 0 ? capacity.ignoringCpu() : capacity.workers());
      if (room
          && running < grant(name).target()
          && pool.workers().size() < grant(name).ceiling()
          && pool.grow(launcher, now)) {
        live++;
        line.add(name);
      }
    }
  }

  /** Makes sure that a workload's workers are asked to stop by a deadline, come what may. */
  public void stopAt(String workload, Instant deadline) {
    pool(workload).running().forEach(worker -> worker.stopAt(deadline));
  }

  public int live() {
    return pools.values().stream().mapToInt(pool -> pool.workers().size()).sum();
  }

  public int planned() {
    return grants.values().stream().mapToInt(Grant::target).sum();
  }

  public int totalCeiling() {
    return totalCeiling;
  }

  /** Every configured workload, and any other that still has workers. */
  public Map<String, PoolReport> report() {
    Map<String, PoolReport> report = new HashMap<>();
    pools.forEach(
        (name, pool) -> {
          int running = pool.running().size();
          if (grants.containsKey(name) || !pool.workers().isEmpty()) {
            report.put(
                name,
                new PoolReport(
                    running,
                    pool.workers().size() - running,
                    grant(name),
                    grants.containsKey(name),
                    pool.crashing()));
          }
        });
    return report;
  }

  public List<WorkerUsage> usage(Instant now) {
    return pools.values().stream()
        .flatMap(pool -> pool.workers().stream())
        .map(worker -> new WorkerUsage(Duration.between(worker.startedAt(), now), worker.usage()))
        .toList();
  }

  private Pool pool(String workload) {
    return requireNonNull(pools.get(workload));
  }

  private Grant grant(String workload) {
    return grants.getOrDefault(workload, Grant.NONE);
  }
}
