package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLimits;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** What a config tells a manager. Its app, timings and identity are the same after any reload. */
public record ManagerConfig(
    ClusterSettings cluster,
    ManagerInfo me,
    Catalog catalog,
    Sources sources,
    HostLimits limits,
    Secrets secrets) {
  /** For a manager with no cluster, no discovery and the usual limits. */
  public static ManagerConfig alone(String app, List<Workload> workloads, Sources sources) {
    return new ManagerConfig(
        new ClusterSettings(app, false, ClusterTiming.DEFAULT, OptionalInt.empty()),
        new ManagerInfo(
            new ManagerIdentity(app, "localhost", app, 1),
            "embedded",
            new Fingerprint(Map.of(), "")),
        Catalog.of(workloads),
        sources,
        HostLimits.DEFAULT,
        Secrets.NONE);
  }
}
