package dev.queueautoscale.application.remote;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.checkpoint.Checkpoints;
import dev.queueautoscale.domain.decision.Limit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The fleets that others run, for one term as leader. They belong to no host, so no other manager
 * reads or writes them, and they keep their size when the term ends.
 */
public final class RemoteFleets {
  private final Executor executor;
  private final CoordinationStore store;
  private final Map<String, RemotePool> pools = new LinkedHashMap<>();
  private final Map<Platform, Poll> polls = new HashMap<>();

  /** From the last summary, which is read at most once in a tick. */
  private @Nullable Map<String, Integer> earlierAdvice;

  public RemoteFleets(Executor executor, CoordinationStore store) {
    this.executor = executor;
    this.store = store;
  }

  /** The workloads whose fleets are meant to have workers. */
  public Set<String> inUse() {
    return pools.keySet().stream().filter(name -> pool(name).inUse()).collect(Collectors.toSet());
  }

  /** Adds the fleets' members, as they were last read, to the {@code local} workers. */
  public WorkerOwners owners(List<Workload> workloads, WorkerOwners local) {
    Map<String, List<String>> byHost = new HashMap<>();
    for (Workload workload : workloads) {
      if (pools.containsKey(workload.name())) {
        pool(workload.name())
            .members()
            .forEach(member -> byHost.putIfAbsent(member.name(), workload.queues()));
      }
    }
    return byHost.isEmpty()
        ? local
        : worker ->
            Optional.ofNullable(byHost.get(JobWatch.hostOf(worker)))
                .orElseGet(() -> local.queuesOf(worker));
  }

  /** By name, for those of the workloads that have a remote fleet. */
  public Map<String, FleetView> see(
      List<Workload> workloads,
      Map<String, ReadResult.Seen> queues,
      Instant wallTime,
      Instant now) {
    pools.values().forEach(pool -> pool.collectWrite(now));
    polls.values().forEach(poll -> poll.collect(now));
    earlierAdvice = null;
    Map<String, FleetView> views = new HashMap<>();
    Map<List<Object>, String> scaledFor = new HashMap<>();
    for (Workload workload : workloads) {
      String name = workload.name();
      if (workload.fleet().isPresent()) {
        RemoteFleet fleet = workload.fleet().get();
        // A change that is under way ends before a reload's new settings begin another.
        if (!pools.containsKey(name)
            || !(pool(name).fleet().equals(fleet) || pool(name).writing())) {
          pools.put(
              name,
              new RemotePool(
                  fleet, fleet.platform().isPresent() ? OptionalInt.empty() : lastAdvice(name)));
        }
        // The config can't tell that a discovered queue's fleet is another's.
        String other =
            fleet.advised()
                ? null
                : scaledFor.putIfAbsent(List.of(fleet.platform(), fleet.name()), name);
        if (other != null) {
          pool(name).unreadable("it is the fleet of '" + other + "'; make the two one group");
        }
        int concurrency = workload.settings().workers().concurrency();
        views.put(
            name,
            pool(name).see(Optional.ofNullable(queues.get(name)), concurrency, wallTime, now));
      }
    }
    pools.keySet().retainAll(views.keySet());
    return views;
  }

  /** A fleet that can't be counted is taken to have what it was last told. */
  private OptionalInt lastAdvice(String name) {
    if (earlierAdvice == null) {
      Map<String, Integer> advice = new HashMap<>();
      for (WorkloadSummary each :
          store.summary().map(ClusterSummary::workloads).orElse(List.of())) {
        each.desiredWorkers().ifPresent(workers -> advice.put(each.name(), workers));
      }
      earlierAdvice = advice;
    }
    return Optional.ofNullable(earlierAdvice.get(name))
        .or(
            () ->
                Optional.ofNullable(store.checkpoints(List.of(name)).get(name))
                    .map(saved -> Checkpoints.restore(saved).measured().boots().workers()))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  /** What keeps a workload's fleet from its target for now, if anything. */
  public Optional<Limit> steer(String workload, Wish wish, Instant now) {
    return pool(workload).steer(wish, now);
  }

  /** Only once the store has accepted these targets, which shows that the lease still holds. */
  public void commit(Map<String, Integer> targets, Instant now) {
    targets.forEach((name, target) -> pool(name).commit(target, executor, now));
    Map<Platform, List<RemotePool>> byPlatform = new HashMap<>();
    for (RemotePool pool : pools.values()) {
      pool.fleet()
          .platform()
          .ifPresent(
              platform -> byPlatform.computeIfAbsent(platform, any -> new ArrayList<>()).add(pool));
    }
    polls.keySet().retainAll(byPlatform.keySet());
    byPlatform.forEach(
        (platform, its) ->
            polls
                .computeIfAbsent(platform, Poll::new)
                .startIfDue(its, byPlatform.size(), executor, now));
  }

  private RemotePool pool(String workload) {
    return requireNonNull(pools.get(workload));
  }
}
