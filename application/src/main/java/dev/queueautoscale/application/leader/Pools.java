package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.domain.observation.WorkerCounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Each workload's workers on each host: what is reported, and what is planned. */
final class Pools {
  private static final int MOST_TROUBLES = 10;

  private final Roster roster;
  private final String runnable;
  private final boolean settling;
  private final Map<String, Integer> planned = new HashMap<>();

  /**
   * Most hosts have nothing of most workloads, so each workload's work is limited to those that do.
   */
  private final Map<String, List<Member>> involved = new HashMap<>();

  /**
   * Gathers the roster's reports and plan by workload.
   *
   * @param runnable the digest of the workloads that the leader can run
   * @param settling whether workers that the plan does not know of add to it, or are surplus
   */
  Pools(Roster roster, String runnable, boolean settling) {
    this.roster = roster;
    this.runnable = runnable;
    this.settling = settling;
    for (Recommendation given : roster.recommendations().values()) {
      given
          .grants()
          .forEach((workload, grant) -> planned.merge(workload, grant.target(), Integer::sum));
    }
    for (Member member : roster.members()) {
      for (String workload : workloadsOf(member)) {
        involved.computeIfAbsent(workload, key -> new ArrayList<>()).add(member);
      }
    }
  }

  /** The digest of the workloads that the leader can run. */
  String leadersDigest() {
    return runnable;
  }

  List<Member> active() {
    return roster.members().stream().filter(member -> !member.heartbeat().leaving()).toList();
  }

  /** The workloads that some member has workers of, or may be about to. */
  Set<String> inUse() {
    return involved.keySet();
  }

  List<Member> involved(String workload) {
    return involved.getOrDefault(workload, List.of());
  }

  /**
   * Reports trail the plan by a tick or two, and a host can leave or die. Neither is a decision to
   * resize, so the pool's size is the planned one, and the reports say how much of it is there.
   */
  WorkerCounts workers(String workload) {
    int size = planned.getOrDefault(workload, 0);
    boolean adopting =
        settling
            || involved(workload).stream().allMatch(member -> grant(member, workload).isEmpty());
    int running = 0;
    int live = 0;
    for (Member member : involved(workload)) {
      PoolReport pool = member.heartbeat().pool(workload);
      size += adopting && grant(member, workload).isEmpty() ? pool.grant().target() : 0;
      int target = target(member, workload);
      // A worker that took a job as it was to go has been spared, and is part of the pool again.
      int spared =
          spares(member, workload) ? Math.max(0, pool.count(WorkerReport.State.BUSY) - target) : 0;
      size += spared;
      running += Math.min(pool.running(), target + spared);
      live += pool.live();
    }
    running = Math.min(running, size);
    int busy = Math.min(running, count(workload, WorkerReport.State.BUSY));
    int booting = Math.min(running - busy, count(workload, WorkerReport.State.BOOTING));
    boolean known =
        running > 0 && running <= busy + booting + count(workload, WorkerReport.State.IDLE);
    return new WorkerCounts(
        running,
        live - running,
        size - running,
        known ? OptionalInt.of(booting) : OptionalInt.empty(),
        known || busy > 0 ? OptionalInt.of(busy) : OptionalInt.empty());
  }

  /** Its workers in that state, on all hosts. */
  int count(String workload, WorkerReport.State state) {
    return involved(workload).stream()
        .mapToInt(member -> member.heartbeat().pool(workload).count(state))
        .sum();
  }

  private boolean spares(Member member, String workload) {
    return recommendation(member).filter(given -> given.sparing().contains(workload)).isPresent();
  }

  List<Trouble> troubles(String workload) {
    return involved(workload).stream()
        .flatMap(member -> member.heartbeat().pool(workload).troubles().stream())
        .limit(MOST_TROUBLES)
        .toList();
  }

  List<Duration> boots(String workload) {
    return involved(workload).stream()
        .flatMap(member -> member.heartbeat().pool(workload).boots().stream())
        .toList();
  }

  /** Whether some host has had to refuse one of its workers for lack of memory. */
  boolean outOfMemory(String workload) {
    return involved(workload).stream()
        .anyMatch(member -> member.heartbeat().pool(workload).outOfMemory());
  }

  /** The most workers of a workload that the member may have alive before it hears a new plan. */
  int committed(Member member, String workload) {
    PoolReport pool = member.heartbeat().pool(workload);
    return Math.max(
        Math.max(pool.live(), pool.grant().ceiling()),
        mostGranted(member, granted -> granted.ceiling(workload)));
  }

  int committedInTotal(Member member) {
    return Math.max(
        Math.max(member.heartbeat().live(), member.heartbeat().totalCeiling()),
        mostGranted(member, Recommendation::totalCeiling));
  }

  Set<String> workloadsOf(Member member) {
    Set<String> workloads = new HashSet<>(member.heartbeat().pools().keySet());
    Stream.concat(member.handedOut().stream(), recommendation(member).stream())
        .flatMap(recommendation -> recommendation.grants().entrySet().stream())
        .filter(grant -> !grant.getValue().equals(Grant.NONE))
        .forEach(grant -> workloads.add(grant.getKey()));
    return workloads;
  }

  private int mostGranted(Member member, ToIntFunction<Recommendation> ceiling) {
    return Math.max(
        member.handedOut().map(ceiling::applyAsInt).orElse(0),
        recommendation(member).map(ceiling::applyAsInt).orElse(0));
  }

  int target(Member member, String workload) {
    return grant(member, workload).orElse(member.heartbeat().pool(workload).grant()).target();
  }

  private Optional<Grant> grant(Member member, String workload) {
    return recommendation(member).map(recommendation -> recommendation.grants().get(workload));
  }

  private Optional<Recommendation> recommendation(Member member) {
    return roster.plan().flatMap(plan -> plan.of(member.id()));
  }
}
