package dev.queueautoscale.config;

import static dev.queueautoscale.keys.Key.seconds;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.SharedLimit;
import dev.queueautoscale.config.ClusterConfig.Backend;
import dev.queueautoscale.drivers.store.RedisKeys;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Document;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisUrl;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads the {@code cluster} block, and the environment variables that go with it. */
record ClusterReader(Document document, Map<String, String> environment) {
  private static final Pattern MANAGER_ID = Pattern.compile("[^\\p{Cc}\\s]{1,200}");
  private static final Key<Boolean> ENABLED =
      Key.flag("enabled", "Whether to join the app's cluster.").withDefault(false);
  private static final Key<RedisEndpoint> REDIS_URL =
      Key.text("redis_url", "The Redis that coordinates it. Default: the only Redis connection's.")
          .map(RedisUrl::parse);

  /**
   * The connections are looked at only if Redis is needed and has no URL of its own.
   *
   * @param scaled whether a queue that a shared limit names is one of the config's
   */
  ClusterConfig read(
      String app, Supplier<Collection<Section>> connections, Predicate<String> scaled) {
    Section root = document.root();
    Section block = root.block(Keys.CLUSTER);
    boolean enabled =
        variable("CLUSTER_ENABLED", "true or false", Names::parseFlag).orElse(block.get(ENABLED));
    Backend pickups = backend("PICKUP_TIME_STORE");
    Backend spawns = backend("SPAWN_LATENCY_TRACKER");
    boolean hasUrl = block.has(REDIS_URL);
    block.allow(RedisKeys.ACCESS);
    Optional<RedisEndpoint> redis = Optional.empty();
    if (enabled || pickups == Backend.REDIS || spawns == Backend.REDIS) {
      redis = hasUrl ? RedisKeys.read(block, REDIS_URL) : onlyRedis(block, connections.get());
    }
    OptionalInt maxTotal =
        root.block(Keys.LIMITS).find(LimitsReader.MAX_TOTAL, OptionalInt.empty());
    ClusterTiming timing = root.get(Keys.CLUSTER, ClusterTiming.DEFAULT, ClusterReader::timing);
    Optional<String> id =
        variable(
            "MANAGER_ID",
            "1 to 200 characters with no spaces",
            text -> Optional.of(text).filter(MANAGER_ID.asMatchPredicate()));
    List<String> labels =
        variable(
                "LABELS",
                "labels of " + SharingReader.LABEL_FORM + ", separated by commas",
                SharingReader::labels)
            .orElse(List.of());
    List<SharedLimit> shared = SharingReader.sharedLimits(root.block(Keys.LIMITS), scaled);
    return new ClusterConfig(
        new ClusterSettings(app, enabled, timing, maxTotal, shared),
        redis,
        id,
        labels,
        pickups,
        spawns);
  }

  /** Goes by the URLs and not the drivers, so that {@code status} has no plugin to load. */
  private static Optional<RedisEndpoint> onlyRedis(
      Section cluster, Collection<Section> connections) {
    for (Key<?> key : RedisKeys.ACCESS) {
      if (cluster.has(key)) {
        cluster.problem(key, "goes with cluster.redis_url; set that too, or remove it");
      }
    }
    Map<String, RedisEndpoint> byLocation = new HashMap<>();
    for (Section connection : connections) {
      if (connection.value(RedisKeys.URL).text().filter(RedisUrl::isOne).isPresent()) {
        RedisKeys.read(connection, RedisKeys.URL)
            .ifPresent(redis -> byLocation.putIfAbsent(redis.location(), redis));
      }
    }
    if (byLocation.size() != 1) {
      cluster.problem(
          REDIS_URL,
          "is missing, and the connections don't name exactly one Redis; add it, as in redis_url: redis://redis.internal");
    }
    return byLocation.values().stream().findFirst();
  }

  private static ClusterTiming timing(Section in, ClusterTiming base) {
    return new ClusterTiming(
        in.get(
            seconds(ClusterTiming.HEARTBEAT_TTL, "How long a silent manager counts."),
            base.heartbeatTtl()),
        in.get(
            seconds(ClusterTiming.LEASE, "The lease of the leader, or an exclusive worker."),
            base.lease()),
        in.get(
            seconds(ClusterTiming.RECOMMENDATION_TTL, "How long a plan lasts."),
            base.recommendationTtl()),
        in.get(seconds(ClusterTiming.SUMMARY_TTL, "How long a summary lasts."), base.summaryTtl()),
        in.get(
            seconds(
                ClusterTiming.EXCLUSIVE_GRACE,
                "How long past its lease a cut-off exclusive worker has to end its job."),
            base.exclusiveGrace()),
        in.get(
            seconds(ClusterTiming.SIGNAL_WINDOW, "How far back the host signal looks."),
            base.signalWindow()));
  }

  private Backend backend(String name) {
    return variable(name, "auto, redis or null", text -> Names.parse(Backend.class, text))
        .orElse(Backend.AUTO);
  }

  private <T> Optional<T> variable(
      String suffix, String expected, Function<String, Optional<T>> parser) {
    String name = "QUEUE_AUTOSCALE_" + suffix;
    String text = environment.getOrDefault(name, "").strip();
    Optional<T> value = text.isEmpty() ? Optional.empty() : parser.apply(text);
    if (!text.isEmpty() && value.isEmpty()) {
      document.problemInEnvironment(name + " must be " + expected + ", not '" + text + "'");
    }
    return value;
  }
}
