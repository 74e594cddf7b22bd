package dev.queueautoscale.domain.placement;

import static java.util.stream.Collectors.toSet;

import dev.queueautoscale.domain.decision.Shortage;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.Room;
import dev.queueautoscale.domain.share.Shares;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Puts each workload's share on hosts. Workers stay where they are: new ones go to the emptiest
 * host, and surplus ones leave the fullest. One moves to make way for a worker that fits nowhere
 * else.
 */
public final class Placement {
  /** A host must be this far over its even part, in workers and as a share, to be relieved. */
  private static final double TOLERATED_WORKERS = 1.5;

  private static final double TOLERATED_SHARE = 0.25;

  private final List<Claim> claims;
  private final List<Places> places;
  private final Map<String, Integer> mostPerHost;
  private final List<Cap> caps;
  private final Layout layout;
  private Shares shares = new Shares(Map.of(), Map.of());

  /** Where the workers go, and what stands in the way of each workload that has too few. */
  public record Outcome(Assignment assignment, Map<String, Shortage> shortages) {}

  public Placement(
      Collection<Host> hosts,
      List<Claim> claims,
      Map<String, Integer> mostPerHost,
      List<Cap> caps) {
    this.claims = claims;
    this.places =
        Places.of(
            hosts, claims.stream().filter(Claim::wantsTurn).map(Claim::workload).collect(toSet()));
    this.mostPerHost = mostPerHost;
    this.caps = caps;
    this.layout = new Layout(places, mostPerHost);
    layout.hosts().forEach(host -> host.host().workers().forEach(host::add));
  }

  public int capacity() {
    return layout.hosts().stream().mapToInt(Slots::capacity).sum();
  }

  /** All that there is to share, as if no worker ran yet. */
  public Room room() {
    return new HostRoom(places, mostPerHost, new CapRoom(caps));
  }

  /**
   * The places that are kept free are held like workers, so that they are where they can be used.
   */
  public void place(Shares next) {
    shares = next;
    Set<String> workloads = new TreeSet<>(shares.workers().keySet());
    Map<String, List<Slots>> holders = layout.holders();
    for (String workload : workloads) {
      List<Slots> own = holders.getOrDefault(workload, List.of());
      int held = own.stream().mapToInt(host -> host.of(workload)).sum();
      remove(workload, own, held - shares.placesOf(workload));
    }
    layout.hosts().forEach(Slots::trim);
    Map<String, Integer> kept = layout.assignment().totals();
    for (String workload : workloads) {
      addMissing(workload, shares.placesOf(workload) - kept.getOrDefault(workload, 0));
    }
  }

  /** Whether some host holds so much more than its part that moving a worker is worth a restart. */
  public boolean uneven() {
    return overfullHosts().findAny().isPresent();
  }

  /** Moves up to {@code most} workers of the {@code movable} workloads, and returns how many. */
  public int rebalance(Set<String> movable, int most) {
    for (int moved = 0; moved < most; moved++) {
      Optional<Move> move =
          overfullHosts().map(host -> moveOff(host, movable)).flatMap(Optional::stream).findFirst();
      if (move.isEmpty()) {
        return moved;
      }
      move.get().from().add(move.get().workload(), -1);
      move.get().to().add(move.get().workload(), 1);
    }
    return most;
  }

  /** Lets go of the places that are kept free, which ends the placing. */
  public Outcome finish() {
    Map<String, Integer> held = layout.assignment().totals();
    List<String> cut = new ArrayList<>();
    for (Claim claim : claims) {
      String workload = claim.workload();
      if (Math.min(shares.of(workload), held.getOrDefault(workload, 0)) < claim.demand()) {
        cut.add(workload);
      }
    }
    Map<String, Shortage> shortages = new HashMap<>();
    if (!cut.isEmpty()) {
      Shortages finder = new Shortages(layout, caps, shares, claims);
      cut.forEach(workload -> shortages.put(workload, finder.of(workload)));
    }
    for (String workload : new TreeSet<>(shares.keptFree().keySet())) {
      remove(workload, layout.hosts(), held.getOrDefault(workload, 0) - shares.of(workload));
    }
    return new Outcome(layout.assignment(), shortages);
  }

  /** Those that have yet to be started go first, and then those of the fullest host. */
  private static void remove(String workload, List<Slots> hosts, int workers) {
    for (int surplus = workers; surplus > 0; surplus--) {
      hosts.stream()
          .filter(host -> host.of(workload) > 0)
          .max(
              Comparator.<Slots, Boolean>comparing(
                      host -> host.of(workload) > host.host().workers().getOrDefault(workload, 0))
                  .thenComparingDouble(host -> host.fullness(0)))
          .orElseThrow()
          .add(workload, -1);
    }
  }

  private void addMissing(String workload, int workers) {
    for (int missing = workers; missing > 0; missing--) {
      Optional<Slots> emptiest = layout.emptiestFor(workload);
      if (emptiest.isPresent()) {
        emptiest.get().add(workload, 1);
      } else if (!layout.squeezeIn(workload)) {
        return;
      }
    }
  }

  private record Move(String workload, Slots from, Slots to) {}

  private Stream<Slots> overfullHosts() {
    double evenFullness =
        (double) layout.hosts().stream().mapToInt(Slots::load).sum() / Math.max(1, capacity());
    return layout.hosts().stream()
        .filter(host -> overfull(host, evenFullness * host.capacity()))
        .sorted(Comparator.comparingDouble(host -> -host.fullness(0)));
  }

  private static boolean overfull(Slots host, double evenPart) {
    return host.load() - evenPart >= Math.max(TOLERATED_WORKERS, TOLERATED_SHARE * evenPart);
  }

  private Optional<Move> moveOff(Slots from, Set<String> movable) {
    return from.workloads().stream()
        .filter(workload -> movable.contains(workload) && from.of(workload) > 0)
        .sorted(Comparator.comparingInt(workload -> -from.of(workload)))
        .map(
            workload ->
                layout
                    .emptiestFor(workload)
                    .filter(to -> to.fullness(1) < from.fullness(0))
                    .map(to -> new Move(workload, from, to)))
        .flatMap(Optional::stream)
        .findFirst();
  }
}
