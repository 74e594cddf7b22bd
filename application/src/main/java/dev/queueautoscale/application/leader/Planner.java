package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.domain.placement.Assignment;
import dev.queueautoscale.domain.placement.Ceilings;
import dev.queueautoscale.domain.placement.Placement;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.FairShare;
import dev.queueautoscale.domain.share.Shares;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shares the cluster's capacity among the sized workloads, and places their workers on hosts. */
final class Planner {
  /** Hosts must have been uneven for this long before each round of moves. */
  private static final Duration REBALANCE_INTERVAL = ofSeconds(10);

  private static final int MOVES_AT_A_TIME = 2;

  /** The plan, and how much of its target each workload got. */
  record Outcome(Plan plan, Assignment assignment, boolean takingTurns, int capacity) {}

  private final int maxTotalWorkers;
  private Optional<Instant> unevenSince = Optional.empty();

  Planner(OptionalInt maxTotalWorkers) {
    this.maxTotalWorkers = maxTotalWorkers.orElse(Integer.MAX_VALUE);
  }

  /** While {@code settling}, no worker is taken away or moved. */
  Outcome plan(List<Sized> sized, Standing standing, boolean settling, Instant now) {
    Set<String> names = sized.stream().map(Sized::name).collect(Collectors.toSet());
    List<Claim> claims = sized.stream().map(workload -> workload.claim(settling)).toList();
    int withJobs =
        (int) claims.stream().filter(claim -> claim.hasJobs() && claim.demand() > 0).count();
    Placement placement =
        new Placement(
            standing.active().stream().map(member -> standing.host(member, names)).toList(),
            withJobs);
    int capacity = Math.min(placement.capacity(), maxTotalWorkers);
    Shares shares = FairShare.divide(claims, capacity, now);
    placement.place(shares);
    rebalance(placement, settling ? Set.of() : movable(sized), now);
    Assignment assignment = placement.assignment();
    return new Outcome(
        grants(sized, standing, assignment), assignment, shares.takingTurns(), capacity);
  }

  /** A move stops a worker, so it is only for pools that can spare one for the time of a boot. */
  private static Set<String> movable(List<Sized> sized) {
    return sized.stream()
        .filter(
            each ->
                !each.workload().settings().workers().exclusive()
                    && each.observation().reading().isPresent())
        .filter(
            each ->
                each.observation().workers().pending() == 0
                    && each.decision().target() == each.before())
        .map(Sized::name)
        .collect(Collectors.toSet());
  }

  private void rebalance(Placement placement, Set<String> movable, Instant now) {
    if (!placement.uneven()) {
      unevenSince = Optional.empty();
    } else if (unevenSince.isEmpty()) {
      unevenSince = Optional.of(now);
    } else if (!now.isBefore(unevenSince.get().plus(REBALANCE_INTERVAL))
        && placement.rebalance(movable, MOVES_AT_A_TIME) > 0) {
      unevenSince = Optional.of(now);
    }
  }

  private Plan grants(List<Sized> sized, Standing standing, Assignment assignment) {
    List<Member> members = standing.members();
    List<Map<String, Grant>> grants =
        members.stream().<Map<String, Grant>>map(member -> new HashMap<>()).toList();
    for (Sized each : sized) {
      String name = each.name();
      List<Integer> ceilings =
          Ceilings.split(
              each.bounds().max(),
              members.stream()
                  .map(
                      member ->
                          new Ceilings.Need(
                              wanted(
                                  member, name, assignment.on(member.id()).getOrDefault(name, 0)),
                              standing.committed(member, name)))
                  .toList());
      for (int i = 0; i < members.size(); i++) {
        if (members.get(i).heartbeat().pool(name).configured()) {
          grants
              .get(i)
              .put(
                  name,
                  new Grant(
                      assignment.on(members.get(i).id()).getOrDefault(name, 0), ceilings.get(i)));
        }
      }
    }
    List<Integer> totals =
        Ceilings.split(
            maxTotalWorkers,
            IntStream.range(0, members.size())
                .mapToObj(
                    i ->
                        new Ceilings.Need(
                            wantedInTotal(members.get(i), grants.get(i)),
                            standing.committedInTotal(members.get(i))))
                .toList());
    Map<String, Recommendation> recommendations = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      recommendations.put(members.get(i).id(), new Recommendation(grants.get(i), totals.get(i)));
    }
    return new Plan(recommendations);
  }

  private static int wanted(Member member, String workload, int target) {
    return target == 0 ? 0 : target + member.heartbeat().pool(workload).draining();
  }

  /** Workloads that only this member has in its config are held, and count too. */
  private static int wantedInTotal(Member member, Map<String, Grant> grants) {
    return member.heartbeat().pools().entrySet().stream()
        .mapToInt(
            pool ->
                Math.max(
                    pool.getValue().live(),
                    grants.getOrDefault(pool.getKey(), pool.getValue().grant()).target()
                        + pool.getValue().draining()))
        .sum();
  }
}
