package dev.queueautoscale.config;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.config.ClusterConfig.Backend;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Document;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the {@code cluster} block, and the environment variables that go with it. */
final class ClusterReader {
  private static final Pattern MANAGER_ID = Pattern.compile("[^\\p{Cc}\\s]{1,200}");

  private final Document document;
  private final Map<String, String> environment;

  ClusterReader(Document document, Map<String, String> environment) {
    this.document = document;
    this.environment = environment;
  }

  /** The connections are read only if Redis is needed and has no URL of its own. */
  ClusterConfig read(String app, Supplier<Map<String, ConnectionConfig>> connections) {
    Section block = document.root().block("cluster");
    boolean inFile = block.get("enabled").flag(false);
    boolean enabled = variable("CLUSTER_ENABLED", "true or false", Names::parseFlag).orElse(inFile);
    Backend pickups = backend("PICKUP_TIME_STORE");
    Backend spawns = backend("SPAWN_LATENCY_TRACKER");
    Optional<RedisEndpoint> redis = Optional.empty();
    if (enabled || pickups == Backend.REDIS || spawns == Backend.REDIS) {
      Value url = block.get("redis_url");
      Stream.of("password", "sentinel_password", "ca_file")
          .map(block::get)
          .filter(key -> key.isSet() && !url.isSet())
          .forEach(key -> key.problem("goes with cluster.redis_url; set that too, or remove it"));
      redis = url.isSet() ? RedisReader.read(block, url) : onlyRedis(connections.get(), url);
    } else {
      block.skip("redis_url", "password", "sentinel_password", "ca_file");
    }
    Value total = document.root().block("limits").get("max_total_workers");
    OptionalInt maxTotal = total.integer();
    if (maxTotal.orElse(1) < 1) {
      total.problem("must be at least 1");
    }
    Optional<String> id =
        variable(
            "MANAGER_ID",
            "1 to 200 characters with no spaces",
            text -> Optional.of(text).filter(MANAGER_ID.asMatchPredicate()));
    return new ClusterConfig(
        new ClusterSettings(app, enabled, timing(block), maxTotal), redis, id, pickups, spawns);
  }

  private static Optional<RedisEndpoint> onlyRedis(
      Map<String, ConnectionConfig> connections, Value url) {
    List<RedisEndpoint> endpoints =
        connections.values().stream()
            .flatMap(
                connection ->
                    connection instanceof ConnectionConfig.Redis redis
                        ? Stream.of(redis.endpoint())
                        : Stream.empty())
            .toList();
    if (endpoints.stream().map(RedisEndpoint::location).distinct().count() != 1) {
      url.problem(
          "is missing, and the connections don't name exactly one Redis; add it, as in redis_url: redis://redis.internal");
      return Optional.empty();
    }
    return Optional.of(endpoints.get(0));
  }

  private static ClusterTiming timing(Section block) {
    ClusterTiming base = ClusterTiming.DEFAULT;
    return block
        .validated(
            () ->
                new ClusterTiming(
                    block.get("heartbeat_ttl_seconds").seconds(base.heartbeatTtl()),
                    block.get("leader_lease_seconds").seconds(base.lease()),
                    block.get("recommendation_ttl_seconds").seconds(base.recommendationTtl()),
                    block.get("summary_ttl_seconds").seconds(base.summaryTtl()),
                    block.get("exclusive_grace_seconds").seconds(base.exclusiveGrace()),
                    block.get("signal_window_seconds").seconds(base.signalWindow())))
        .orElse(base);
  }

  private Backend backend(String name) {
    return variable(name, "auto, redis or null", text -> Names.parse(Backend.class, text))
        .orElse(Backend.AUTO);
  }

  private <T> Optional<T> variable(
      String suffix, String expected, Function<String, Optional<T>> parser) {
    String name = "QUEUE_AUTOSCALE_" + suffix;
    Optional<String> text =
        Optional.ofNullable(environment.get(name))
            .map(String::strip)
            .filter(value -> !value.isEmpty());
    Optional<T> value = text.flatMap(parser);
    if (text.isPresent() && value.isEmpty()) {
      document.problemInEnvironment(name + " must be " + expected + ", not '" + text.get() + "'");
    }
    return value;
  }
}
