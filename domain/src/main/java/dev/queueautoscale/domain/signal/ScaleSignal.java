package dev.queueautoscale.domain.signal;

import dev.queueautoscale.domain.text.Figures;
import java.util.Comparator;
import java.util.List;

/** Advice to whatever adds and removes machines. */
public record ScaleSignal(Action action, String reason, int currentHosts, int recommendedHosts) {
  /** What to do about the number of hosts. */
  public enum Action {
    SCALE_UP,
    SCALE_DOWN,
    HOLD
  }

  private static final double SPARE_BELOW = 0.8;

  /**
   * The advice for this moment alone.
   *
   * @param demand workers wanted, before capacity caps them
   * @param strained whether any workload is short of workers, blind or at risk of its SLA
   */
  public static ScaleSignal of(
      List<Integer> capacities, int demand, int workers, boolean strained) {
    int hosts = capacities.size();
    int capacity = capacities.stream().mapToInt(Integer::intValue).sum();
    String against = Figures.count(demand, "worker") + " wanted, room for " + capacity;
    if (demand > capacity) {
      double mean = Math.max(1, (double) capacity / Math.max(1, hosts));
      return new ScaleSignal(
          Action.SCALE_UP, against, hosts, hosts + (int) Math.ceil((demand - capacity) / mean));
    }
    int enough = fewestCovering(capacities, demand);
    if (enough < hosts && workers < SPARE_BELOW * capacity && !strained) {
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
