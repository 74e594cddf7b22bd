package dev.queueautoscale.config;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.host.state.FileControlStore;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.coordination.RedisControlStore;
import dev.queueautoscale.redis.coordination.RedisCoordinationStore;
import java.util.List;
import java.util.Optional;

/**
 * How this manager finds the others.
 *
 * @param redis present whenever the cluster or a sample store uses it
 * @param labels this host's, sorted
 */
public record ClusterConfig(
    ClusterSettings settings,
    Optional<RedisEndpoint> redis,
    Optional<String> managerId,
    List<String> labels,
    Backend pickupTimes,
    Backend spawnLatency) {
  /** Where samples are kept. {@code AUTO} is Redis in a cluster, and memory on a single host. */
  public enum Backend {
    AUTO,
    REDIS,
    NULL
  }

  /** A new one, which connects when it is first used. */
  public CoordinationStore sharedStore() {
    return new RedisCoordinationStore(redis.orElseThrow(), settings.clusterId(), settings.timing());
  }

  /** A new store of the operator's controls: in Redis for a cluster, and else in a file. */
  public ControlStore controls(StateDirectory state, EventSink events) {
    return settings.enabled()
        ? new RedisControlStore(redis.orElseThrow(), settings.clusterId(), events)
        : new FileControlStore(state, new WallClock(), events);
  }
}
