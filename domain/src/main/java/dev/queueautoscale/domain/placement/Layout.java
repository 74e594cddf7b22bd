package dev.queueautoscale.domain.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The workers of each workload on each host, while they are being placed. */
final class Layout {
  /** A worker leaves this host, to make way for one of {@code taker}. */
  private record Swap(Slots host, String taker) {}

  private final List<Slots> hosts;

  /** Hosts from which no worker can be moved. Adding more elsewhere never changes that. */
  private final Set<Slots> stuck = new HashSet<>();

  /** It starts empty. */
  Layout(List<Places> places, Map<String, Integer> mostPerHost) {
    this.hosts = places.stream().map(each -> new Slots(each, mostPerHost)).toList();
  }

  List<Slots> hosts() {
    return hosts;
  }

  /** The hosts that have each workload, which are few of many. */
  Map<String, List<Slots>> holders() {
    Map<String, List<Slots>> holders = new HashMap<>();
    for (Slots host : hosts) {
      for (String workload : host.workers().keySet()) {
        holders.computeIfAbsent(workload, key -> new ArrayList<>()).add(host);
      }
    }
    return holders;
  }

  Optional<Slots> emptiestFor(String workload) {
    return hosts.stream()
        .filter(host -> host.space(workload) > 0)
        .min(Comparator.comparingDouble(host -> host.fullness(1)));
  }

  /**
   * Adds a worker of a workload whose hosts are all full, by the shortest chain of moves that ends
   * on a host with room. Returns whether there is one.
   */
  boolean squeezeIn(String workload) {
    Set<Slots> tried = new HashSet<>();
    Map<String, Swap> swaps = new HashMap<>();
    Deque<String> homeless = new ArrayDeque<>(List.of(workload));
    while (!homeless.isEmpty()) {
      String next = homeless.remove();
      Optional<Slots> free = next.equals(workload) ? Optional.empty() : emptiestFor(next);
      if (free.isPresent()) {
        free.get().add(next, 1);
        carryOut(swaps, next);
        return true;
      }
      for (Slots host : hosts) {
        if (!stuck.contains(host) && host.of(next) < host.most(next) && tried.add(host)) {
          for (String other : host.workloads()) {
            if (!other.equals(workload)
                && host.swaps(other, next)
                && swaps.putIfAbsent(other, new Swap(host, next)) == null) {
              homeless.add(other);
            }
          }
        }
      }
    }
    stuck.addAll(tried);
    return false;
  }

  private static void carryOut(Map<String, Swap> swaps, String moved) {
    String leaving = moved;
    for (Swap swap = swaps.get(leaving); swap != null; swap = swaps.get(leaving)) {
      swap.host().add(leaving, -1);
      swap.host().add(swap.taker(), 1);
      leaving = swap.taker();
    }
  }

  Assignment assignment() {
    return new Assignment(
        hosts.stream()
            .collect(Collectors.toMap(it -> it.host().id(), it -> Map.copyOf(it.workers()))));
  }
}
