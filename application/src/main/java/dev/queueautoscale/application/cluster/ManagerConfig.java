package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLimits;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What a config tells a manager. Its app, timings and identity are the same after any reload.
 *
 * @param sources by the name of their connection
 */
public record ManagerConfig(
    ClusterSettings cluster,
    ManagerInfo me,
    Catalog catalog,
    Map<String, QueueSource> sources,
    HostLimits limits,
    Secrets secrets) {
  /** For a manager with no cluster, no discovery and the usual limits. */
  public static ManagerConfig alone(
      String app, List<Workload> workloads, Map<String, QueueSource> sources) {
    var cluster = new ClusterSettings(app, false, ClusterTiming.DEFAULT, OptionalInt.empty());
    var identity = new ManagerIdentity(app, "localhost", app, 1);
    var me = new ManagerInfo(identity, "embedded", new Fingerprint(Map.of(), ""));
    return new ManagerConfig(
        cluster, me, Catalog.of(workloads), sources, HostLimits.DEFAULT, Secrets.NONE);
  }
}
