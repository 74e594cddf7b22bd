package dev.queueautoscale.domain.placement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The workers of each workload on each host, while they are being placed. */
final class Layout {
  /** One host's part. */
  static final class Slots {
    private final Host host;
    private final Map<String, Integer> workers;
    private int capacity;
    private int load;

    private Slots(Host host) {
      this.host = host;
      this.workers = new HashMap<>(host.workers());
      this.capacity = host.capacity().workers();
      this.load = workers.values().stream().mapToInt(Integer::intValue).sum();
    }

    int capacity() {
      return capacity;
    }

    int load() {
      return load;
    }

    int of(String workload) {
      return workers.getOrDefault(workload, 0);
    }

    /** By name, which settles ties. */
    Set<String> workloads() {
      return new TreeSet<>(workers.keySet());
    }

    boolean takes(String workload) {
      return load < capacity && host.able().contains(workload);
    }

    void add(String workload, int count) {
      workers.merge(workload, count, (old, more) -> old + more == 0 ? null : old + more);
      load += count;
    }

    /** How full the host would be with this many workers more. */
    double fullness(int more) {
      return (double) (load + more) / Math.max(1, capacity);
    }
  }

  private final List<Slots> hosts;

  /** Hosts are kept in the order of their ids, which settles every tie. */
  Layout(Collection<Host> hosts) {
    this.hosts = hosts.stream().sorted(Comparator.comparing(Host::id)).map(Slots::new).toList();
  }

  List<Slots> hosts() {
    return hosts;
  }

  int capacity() {
    return hosts.stream().mapToInt(Slots::capacity).sum();
  }

  /** The hosts that have each workload, which are few of many. */
  Map<String, List<Slots>> holders() {
    Map<String, List<Slots>> holders = new HashMap<>();
    hosts.forEach(
        host ->
            host.workers
                .keySet()
                .forEach(
                    workload ->
                        holders.computeIfAbsent(workload, key -> new ArrayList<>()).add(host)));
    return holders;
  }

  Map<String, Integer> totals() {
    Map<String, Integer> totals = new HashMap<>();
    hosts.forEach(
        host ->
            host.workers.forEach((workload, count) -> totals.merge(workload, count, Integer::sum)));
    return totals;
  }

  /** Overbooks CPUs, never memory or a configured maximum, until {@code workers} fit. */
  void stretchTo(int workers) {
    for (int missing = workers - capacity(); missing > 0; missing--) {
      Optional<Slots> least =
          hosts.stream()
              .filter(slots -> slots.capacity < slots.host.capacity().ignoringCpu())
              .min(
                  Comparator.comparingInt(
                      slots -> slots.capacity - slots.host.capacity().workers()));
      if (least.isEmpty()) {
        return;
      }
      least.get().capacity++;
    }
  }

  Assignment assignment() {
    return new Assignment(
        hosts.stream()
            .collect(
                Collectors.toMap(slots -> slots.host.id(), slots -> Map.copyOf(slots.workers))));
  }
}
