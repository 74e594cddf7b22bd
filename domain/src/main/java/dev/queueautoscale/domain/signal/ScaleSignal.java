package dev.queueautoscale.domain.signal;

import dev.queueautoscale.domain.text.Figures;
import java.util.Comparator;
import java.util.List;

/**
 * Advice to whatever adds and removes machines.
 *
 * @param kinds the same for each kind of host; empty while no host or workload has labels
 */
public record ScaleSignal(
    Action action, String reason, int currentHosts, int recommendedHosts, List<Kind> kinds) {
  /** What to do about the number of hosts. */
  public enum Action {
    SCALE_UP,
    SCALE_DOWN,
    HOLD
  }

  /** The advice for the hosts that have just these {@code labels}, sorted and joined by commas. */
  public record Kind(String labels, Action action, int currentHosts, int recommendedHosts) {}

  private static final double SPARE_BELOW = 0.8;

  public ScaleSignal(Action action, String reason, int currentHosts, int recommendedHosts) {
    this(action, reason, currentHosts, recommendedHosts, List.of());
  }

  /** The advice for this moment alone. */
  static ScaleSignal of(HostGroup group, boolean strained) {
    int hosts = group.capacities().size();
    int capacity = group.capacities().stream().mapToInt(Integer::intValue).sum();
    int demand = group.placed() + group.missing();
    // Places may be barred to the workloads that want them, or overbooked.
    int room = group.missing() > 0 ? group.placed() : Math.max(capacity, demand);
    String against = Figures.count(demand, "worker") + " wanted, room for " + room;
    if (group.missing() > 0) {
      // What a kind of host holds shows only once there is one.
      int more =
          hosts == 0
              ? 1
              : (int) Math.ceil(group.missing() / Math.max(1, (double) capacity / hosts));
      return new ScaleSignal(
          Action.SCALE_UP, against, hosts, Math.max(hosts + more, group.leastHosts()));
    }
    int enough = Math.max(fewestCovering(group.capacities(), demand), group.leastHosts());
    if (enough < hosts && group.workers() < SPARE_BELOW * capacity && !strained) {
      return new ScaleSignal(Action.SCALE_DOWN, against, hosts, enough);
    }
    return new ScaleSignal(Action.HOLD, against, hosts, hosts);
  }

  /** The advice while some hosts may be missing from the counts. */
  public static ScaleSignal unsure(int hosts) {
    return new ScaleSignal(Action.HOLD, "the managers are reporting in", hosts, hosts);
  }

  private static int fewestCovering(List<Integer> capacities, int demand) {
    int hosts = 0;
    int covered = 0;
    for (int capacity : capacities.stream().sorted(Comparator.reverseOrder()).toList()) {
      if (covered < demand) {
        covered += capacity;
        hosts++;
      }
    }
    return Math.max(1, hosts);
  }
}
