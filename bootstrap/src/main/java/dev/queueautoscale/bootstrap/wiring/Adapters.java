package dev.queueautoscale.bootstrap.wiring;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.config.AppHome;
import dev.queueautoscale.config.ClusterConfig;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.host.state.FileControlStore;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.redis.coordination.RedisControlStore;
import dev.queueautoscale.redis.coordination.RedisCoordinationStore;
import dev.queueautoscale.redis.coordination.RedisSampleStore;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes the adapters that a config names. None connects until it is used. */
public final class Adapters {
  private Adapters() {}

  public static Sources sources(Config config) {
    Map<String, QueueSource> sources = new LinkedHashMap<>();
    config.connections().forEach((name, connection) -> sources.put(name, connection.open()));
    return new Sources(sources);
  }

  public static ControlStore controls(AppHome home, ClusterConfig cluster) {
    return cluster.settings().enabled()
        ? new RedisControlStore(cluster.redis().orElseThrow(), home.app())
        : new FileControlStore(home.state(), new WallClock());
  }

  public static CoordinationStore sharedStore(ClusterConfig cluster) {
    return new RedisCoordinationStore(
        cluster.redis().orElseThrow(), cluster.settings().clusterId(), cluster.settings().timing());
  }

  static SampleStores samples(ClusterConfig cluster) {
    return new SampleStores(
        samples(cluster, cluster.pickupTimes(), "pickups"),
        samples(cluster, cluster.spawnLatency(), "spawns"));
  }

  private static SampleStore samples(
      ClusterConfig cluster, ClusterConfig.Backend backend, String kind) {
    if (backend == ClusterConfig.Backend.NULL) {
      return SampleStore.off();
    }
    boolean shared = backend == ClusterConfig.Backend.REDIS || cluster.settings().enabled();
    return shared
        ? new RedisSampleStore(cluster.redis().orElseThrow(), cluster.settings().clusterId(), kind)
        : SampleStore.inMemory();
  }
}
