package dev.queueautoscale.domain.placement;

import dev.queueautoscale.domain.capacity.HostCapacity;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * How many workers a host takes. A busy CPU only slows a worker, so some are exempt from it: each
 * workload's first, and those that need next to none.
 *
 * @param all by memory and the configured maximum
 * @param byCpu for workers that are not exempt
 * @param firsts the workloads whose one exempt worker belongs here
 */
record Places(Host host, int all, int byCpu, Set<String> firsts) {
  /** In the order of the hosts' ids, which settles every tie. */
  static List<Places> of(Collection<Host> hosts, Set<String> withJobs) {
    List<Host> sorted = hosts.stream().sorted(Comparator.comparing(Host::id)).toList();
    Map<String, Set<String>> firsts = new HashMap<>();
    sorted.stream().filter(Places::shortOfCpu).forEach(it -> firsts.put(it.id(), new HashSet<>()));
    if (!firsts.isEmpty()) {
      homes(sorted, withJobs)
          .forEach((name, home) -> firsts.getOrDefault(home.id(), new HashSet<>()).add(name));
    }
    return sorted.stream().map(host -> of(host, firsts.getOrDefault(host.id(), Set.of()))).toList();
  }

  /**
   * The capacity counts exempt workers too. Their places must not pass to others, or each exemption
   * would raise it for good.
   */
  private static Places of(Host host, Set<String> firsts) {
    HostCapacity capacity = host.capacity();
    if (!shortOfCpu(host)) {
      return new Places(host, capacity.workers(), capacity.workers(), Set.of());
    }
    int free = capacity.workers();
    int exempt = 0;
    for (Map.Entry<String, Integer> pool : host.counted().entrySet()) {
      free -= pool.getValue();
      boolean light = capacity.light().contains(pool.getKey());
      exempt += light ? pool.getValue() : firsts.contains(pool.getKey()) ? 1 : 0;
    }
    long coming = firsts.stream().filter(name -> !host.counted().containsKey(name)).count();
    int byCpu = capacity.workers() - exempt - (int) Math.min(coming, Math.max(0, free));
    return new Places(host, capacity.ignoringCpu(), Math.max(0, byCpu), firsts);
  }

  /** Where each workload's first worker is, or was until now, or should go. */
  private static Map<String, Host> homes(List<Host> hosts, Set<String> withJobs) {
    Map<String, Host> homes = new HashMap<>();
    hosts.forEach(host -> host.workers().keySet().forEach(name -> homes.putIfAbsent(name, host)));
    hosts.forEach(host -> host.counted().keySet().forEach(name -> homes.putIfAbsent(name, host)));
    Map<String, Integer> free = new HashMap<>();
    for (Host host : hosts) {
      int load = host.workers().values().stream().mapToInt(Integer::intValue).sum();
      free.put(host.id(), host.capacity().ignoringCpu() - load);
    }
    for (String name : new TreeSet<>(withJobs)) {
      if (!homes.containsKey(name)) {
        hosts.stream()
            .filter(host -> shortOfCpu(host) && host.able().contains(name))
            .max(Comparator.comparingInt(host -> free.getOrDefault(host.id(), 0)))
            .ifPresent(
                host -> {
                  homes.put(name, host);
                  free.merge(host.id(), -1, Integer::sum);
                });
      }
    }
    return homes;
  }

  private static boolean shortOfCpu(Host host) {
    return host.capacity().limiter() == HostCapacity.Limiter.CPU;
  }

  /** How many of a workload's workers need no place by CPU. */
  int exempt(String workload) {
    if (shortOfCpu(host) && host.capacity().light().contains(workload)) {
      return all;
    }
    return firsts.contains(workload) ? 1 : 0;
  }

  Places scaled(double share) {
    return new Places(host, (int) Math.ceil(share * all), (int) Math.ceil(share * byCpu), firsts);
  }
}
