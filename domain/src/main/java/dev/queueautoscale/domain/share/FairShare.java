package dev.queueautoscale.domain.share;

import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Divides capacity among workloads: minimums first, the rest in proportion to unmet demand. */
public final class FairShare {
  /** Long enough for a worker to boot and do some work before it has to make way. */
  public static final Duration TURN = ofSeconds(60);

  private FairShare() {}

  public static Shares divide(Collection<Claim> claims, int capacity, Instant now) {
    List<Claim> byName = claims.stream().sorted(Comparator.comparing(Claim::workload)).toList();
    long floors = byName.stream().mapToLong(Claim::floor).sum();
    return floors <= capacity
        ? new Shares(proportional(byName, capacity - floors), false)
        : new Shares(inTurns(byName, capacity, now.getEpochSecond() / TURN.toSeconds()), true);
  }

  /** The largest-remainder method; ties go by name. */
  private static Map<String, Integer> proportional(List<Claim> claims, long spare) {
    long unmet = claims.stream().mapToLong(FairShare::unmet).sum();
    Map<String, Integer> granted = new HashMap<>();
    if (unmet <= spare) {
      claims.forEach(claim -> granted.put(claim.workload(), claim.demand()));
      return granted;
    }
    long left = spare;
    for (Claim claim : claims) {
      int extra = (int) (unmet(claim) * spare / unmet);
      granted.put(claim.workload(), claim.floor() + extra);
      left -= extra;
    }
    claims.stream()
        .sorted(Comparator.comparingLong(claim -> -(unmet(claim) * spare % unmet)))
        .limit(left)
        .forEach(claim -> granted.merge(claim.workload(), 1, Integer::sum));
    return granted;
  }

  private static long unmet(Claim claim) {
    return (long) claim.demand() - claim.floor();
  }

  /** Deals workers out one at a time, first to workloads with jobs, from a start that rotates. */
  private static Map<String, Integer> inTurns(List<Claim> claims, int capacity, long turn) {
    Map<String, Integer> granted = new HashMap<>();
    claims.forEach(claim -> granted.put(claim.workload(), 0));
    int left = capacity;
    for (boolean hasJobs : List.of(true, false)) {
      List<Claim> tier =
          new ArrayList<>(
              claims.stream()
                  .filter(claim -> claim.hasJobs() == hasJobs && claim.floor() > 0)
                  .toList());
      if (hasJobs && !tier.isEmpty()) {
        Collections.rotate(tier, -Math.floorMod(turn * capacity, tier.size()));
      }
      Deque<Claim> line = new ArrayDeque<>(tier);
      while (left > 0 && !line.isEmpty()) {
        Claim next = line.remove();
        left--;
        if (granted.merge(next.workload(), 1, Integer::sum) < next.floor()) {
          line.add(next);
        }
      }
    }
    return granted;
  }
}
