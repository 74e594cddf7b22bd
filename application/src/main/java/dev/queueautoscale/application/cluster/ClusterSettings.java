package dev.queueautoscale.application.cluster;

import java.util.List;
import java.util.OptionalInt;

/**
 * How this manager takes part in its cluster.
 *
 * @param clusterId the app's name
 * @param enabled false for a cluster of one, on a store in memory
 * @param maxTotalWorkers a ceiling on the live workers of all workloads and hosts together
 */
public record ClusterSettings(
    String clusterId,
    boolean enabled,
    ClusterTiming timing,
    OptionalInt maxTotalWorkers,
    List<SharedLimit> shared) {
  public ClusterSettings(
      String clusterId, boolean enabled, ClusterTiming timing, OptionalInt maxTotalWorkers) {
    this(clusterId, enabled, timing, maxTotalWorkers, List.of());
  }

  public int totalCeiling() {
    return maxTotalWorkers.orElse(Integer.MAX_VALUE);
  }
}
