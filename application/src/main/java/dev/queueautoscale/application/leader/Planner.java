package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.placement.Assignment;
import dev.queueautoscale.domain.placement.Placement;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.FairShare;
import dev.queueautoscale.domain.share.Shares;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Shares the cluster's capacity among the sized workloads, and places their workers on hosts. */
final class Planner {
  /** Hosts must have been uneven for this long before each round of moves. */
  private static final Duration REBALANCE_INTERVAL = ofSeconds(10);

  private static final int MOVES_AT_A_TIME = 2;

  /** Where the workers go, and whether even the minimums did not fit. */
  record Outcome(Assignment assignment, boolean takingTurns, int capacity) {}

  private final int maxTotalWorkers;
  private Optional<Instant> unevenSince = Optional.empty();

  Planner(int maxTotalWorkers) {
    this.maxTotalWorkers = maxTotalWorkers;
  }

  /** While {@code settling}, no worker is taken away or moved. */
  Outcome plan(List<Sized> sized, ClusterSnapshot standing, boolean settling, Instant now) {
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
    return new Outcome(placement.assignment(), shares.takingTurns(), capacity);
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
}
