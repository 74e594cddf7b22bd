package dev.queueautoscale.config;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import java.util.Optional;

/**
 * How this manager finds the others.
 *
 * @param redis present whenever the cluster or a sample store uses it
 */
public record ClusterConfig(
    ClusterSettings settings,
    Optional<RedisEndpoint> redis,
    Optional<String> managerId,
    Backend pickupTimes,
    Backend spawnLatency) {
  /** Where samples are kept. {@code AUTO} is Redis in a cluster, and memory on a single host. */
  public enum Backend {
    AUTO,
    REDIS,
    NULL
  }
}
