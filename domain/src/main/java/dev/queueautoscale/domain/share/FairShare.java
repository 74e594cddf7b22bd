package dev.queueautoscale.domain.share;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Divides the room by need: minimums, then turns for those that would have no worker, then by rank.
 * Jobs are never interrupted, so workloads with long ones are kept out of the places that a higher
 * rank's usual surges take.
 */
public final class FairShare {
  private FairShare() {}

  /** Each of the {@code rooms} is the same room, still empty. */
  public static Shares divide(Line line, Supplier<Room> rooms) {
    List<Claim> claims = line.claims();
    if (allFit(claims, rooms.get())) {
      return new Shares(
          claims.stream().collect(Collectors.toMap(Claim::workload, Claim::demand)), Map.of());
    }
    Shares careful = deal(line, rooms).shares();
    Optional<Duration> patience =
        claims.stream()
            .filter(claim -> careful.keptFree().containsKey(claim.workload()))
            .map(Claim::patience)
            .min(Comparator.naturalOrder());
    if (patience.isEmpty()) {
      return careful;
    }
    // Workers that make way quickly may borrow the places that are kept free.
    List<Claim> borrowers = new ArrayList<>();
    for (Claim claim : claims) {
      boolean slow = claim.handover().compareTo(patience.get()) > 0;
      borrowers.add(claim.withoutSurge(slow ? careful.of(claim.workload()) : claim.demand()));
    }
    Deal lent = deal(new Line(borrowers, line.overdue()), rooms);
    new TreeMap<>(careful.keptFree()).forEach(lent::keepFree);
    return lent.shares();
  }

  private static boolean allFit(List<Claim> claims, Room room) {
    for (Claim claim : claims) {
      int places = Math.max(claim.demand(), claim.surge());
      if (room.take(claim.workload(), places) < places) {
        return false;
      }
    }
    return true;
  }

  private static Deal deal(Line line, Supplier<Room> rooms) {
    Deal deal = new Deal(line.claims(), rooms.get()).byNeed();
    return line.overdue() && deal.leavesAnyWaiting()
        ? new Deal(line.claims(), rooms.get()).firstInLine().byNeed()
        : deal;
  }
}
