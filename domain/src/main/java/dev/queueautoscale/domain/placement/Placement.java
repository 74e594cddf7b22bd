package dev.queueautoscale.domain.placement;

import dev.queueautoscale.domain.placement.Layout.Slots;
import dev.queueautoscale.domain.share.Shares;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Puts each workload's share on hosts. Workers stay where they are: new ones go to the emptiest
 * host, and surplus ones leave the fullest.
 */
public final class Placement {
  /** A host must be this far over its even part, in workers and as a share, to be relieved. */
  private static final double TOLERATED_WORKERS = 1.5;

  private static final double TOLERATED_SHARE = 0.25;

  private final Layout layout;

  /** Finds room for at least {@code workloadsWithJobs} workers, if only CPU is short. */
  public Placement(Collection<Host> hosts, int workloadsWithJobs) {
    layout = new Layout(hosts);
    layout.stretchTo(workloadsWithJobs);
  }

  public int capacity() {
    return layout.capacity();
  }

  public void place(Shares shares) {
    Set<String> workloads = new TreeSet<>(shares.workers().keySet());
    Map<String, List<Slots>> holders = layout.holders();
    for (String workload : workloads) {
      List<Slots> own = holders.getOrDefault(workload, List.of());
      removeSurplus(
          workload,
          own,
          own.stream().mapToInt(host -> host.of(workload)).sum() - shares.of(workload));
    }
    layout.hosts().forEach(Placement::trimToCapacity);
    Map<String, Integer> kept = layout.totals();
    workloads.forEach(
        workload -> addMissing(workload, shares.of(workload) - kept.getOrDefault(workload, 0)));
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

  public Assignment assignment() {
    return layout.assignment();
  }

  private static void removeSurplus(String workload, List<Slots> holders, int workers) {
    for (int surplus = workers; surplus > 0; surplus--) {
      holders.stream()
          .filter(host -> host.of(workload) > 0)
          .max(Comparator.comparingDouble(host -> host.fullness(0)))
          .orElseThrow()
          .add(workload, -1);
    }
  }

  private static void trimToCapacity(Slots host) {
    while (host.load() > host.capacity()) {
      host.add(Collections.max(host.workloads(), Comparator.comparingInt(host::of)), -1);
    }
  }

  private void addMissing(String workload, int workers) {
    for (int missing = workers; missing > 0; missing--) {
      Optional<Slots> emptiest = emptiestFor(workload);
      if (emptiest.isEmpty()) {
        return;
      }
      emptiest.get().add(workload, 1);
    }
  }

  private Optional<Slots> emptiestFor(String workload) {
    return layout.hosts().stream()
        .filter(host -> host.takes(workload))
        .min(Comparator.comparingDouble(host -> host.fullness(1)));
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
                emptiestFor(workload)
                    .filter(to -> to.fullness(1) < from.fullness(0))
                    .map(to -> new Move(workload, from, to)))
        .flatMap(Optional::stream)
        .findFirst();
  }
}
