package dev.queueautoscale.domain.placement;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What is left under each cap. */
public final class CapRoom {
  private final List<Cap> caps;
  private final int[] left;

  public CapRoom(List<Cap> caps) {
    this.caps = caps;
    this.left = caps.stream().mapToInt(Cap::workers).toArray();
  }

  /** How many of so many more workers every cap allows. */
  public int allowed(String workload, int workers) {
    int allowed = workers;
    for (int i = 0; i < left.length; i++) {
      if (caps.get(i).workloads().contains(workload)) {
        allowed = Math.min(allowed, left[i]);
      }
    }
    return Math.max(0, allowed);
  }

  public void spend(String workload, int workers) {
    for (int i = 0; i < left.length; i++) {
      left[i] -= caps.get(i).workloads().contains(workload) ? workers : 0;
    }
  }

  /** Those that allow a workload no more. */
  List<Cap> reached(String workload) {
    return IntStream.range(0, left.length)
        .filter(i -> left[i] <= 0 && caps.get(i).workloads().contains(workload))
        .mapToObj(caps::get)
        .toList();
  }

  CapRoom part(double share) {
    CapRoom part = new CapRoom(caps);
    Arrays.setAll(part.left, i -> (int) Math.round(share * left[i]));
    return part;
  }
}
