package dev.queueautoscale.domain.placement;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** One host's workers, while they are being placed. */
final class Slots {
  private final Places places;
  private final Map<String, Integer> mostPerHost;
  private final Map<String, Integer> workers = new HashMap<>();
  private int load;
  private int cpuLoad;

  Slots(Places places, Map<String, Integer> mostPerHost) {
    this.places = places;
    this.mostPerHost = mostPerHost;
  }

  Host host() {
    return places.host();
  }

  int capacity() {
    return host().capacity().workers();
  }

  int load() {
    return load;
  }

  int of(String workload) {
    return workers.getOrDefault(workload, 0);
  }

  Map<String, Integer> workers() {
    return Collections.unmodifiableMap(workers);
  }

  /** By name, which settles ties. */
  Set<String> workloads() {
    return new TreeSet<>(workers.keySet());
  }

  /** However much room it has. A host that may be given no more of a workload keeps what it has. */
  int most(String workload) {
    int allowed = mostPerHost.getOrDefault(workload, Integer.MAX_VALUE);
    return host().able().contains(workload)
        ? allowed
        : Math.min(allowed, host().workers().getOrDefault(workload, 0));
  }

  /** How many more of a workload's workers fit. */
  int space(String workload) {
    if (load >= places.all()) {
      return 0;
    }
    int has = of(workload);
    int byCpu = Math.max(0, places.byCpu() - cpuLoad) + Math.max(0, places.exempt(workload) - has);
    return Math.max(0, Math.min(Math.min(places.all() - load, byCpu), most(workload) - has));
  }

  /** Whether a worker of {@code coming} fits once one of {@code leaving} has gone. */
  boolean swaps(String leaving, String coming) {
    return countsByCpu(leaving) || cpuLoad < places.byCpu() || of(coming) < places.exempt(coming);
  }

  void add(String workload, int count) {
    int exempt = places.exempt(workload);
    int had = of(workload);
    cpuLoad += Math.max(0, had + count - exempt) - Math.max(0, had - exempt);
    load += count;
    workers.compute(workload, (name, old) -> had + count == 0 ? null : had + count);
  }

  /** Takes away what no longer fits, from the largest pools. */
  void trim() {
    for (String workload : List.copyOf(workers.keySet())) {
      if (of(workload) > most(workload)) {
        add(workload, most(workload) - of(workload));
      }
    }
    while (cpuLoad > places.byCpu() || load > places.all()) {
      String largest =
          workloads().stream()
              .filter(workload -> cpuLoad <= places.byCpu() || countsByCpu(workload))
              .max(Comparator.comparingInt(this::of))
              .orElseThrow();
      add(largest, -1);
    }
  }

  /** How full the host would be with this many workers more. */
  double fullness(int more) {
    return (double) (load + more) / Math.max(1, capacity());
  }

  private boolean countsByCpu(String workload) {
    return of(workload) > places.exempt(workload);
  }
}
