package dev.queueautoscale.bootstrap.wiring;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.config.AppHome;
import dev.queueautoscale.config.ClusterConfig;
import dev.queueautoscale.host.state.FileControlStore;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.redis.coordination.RedisControlStore;
import dev.queueautoscale.redis.coordination.RedisCoordinationStore;

/**
 * Makes the stores that both a manager and the other commands use. None connects until it is used.
 */
public final class Stores {
  private Stores() {}

  public static ControlStore controls(AppHome home, ClusterConfig cluster, EventSink events) {
    return cluster.settings().enabled()
        ? new RedisControlStore(cluster.redis().orElseThrow(), home.app(), events)
        : new FileControlStore(home.state(), new WallClock(), events);
  }

  public static CoordinationStore shared(ClusterConfig cluster) {
    return new RedisCoordinationStore(
        cluster.redis().orElseThrow(), cluster.settings().clusterId(), cluster.settings().timing());
  }
}
