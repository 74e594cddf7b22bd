package dev.queueautoscale.redis.connection;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.DaemonThreads;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.SslVerifyMode;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.netty.util.HashedWheelTimer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One connection, for as long as it lasts. Lettuce's own reconnection is off: it sends commands
 * twice, and never notices a frozen server.
 */
record OpenConnection(
    AbstractRedisClient client, RedisClusterAsyncCommands<byte[], byte[]> commands) {
  static final Duration TIMEOUT = ofSeconds(2);

  /** Silenced, since we report failures ourselves. An unreferenced logger loses its level. */
  private static final List<Logger> LIBRARY_LOGS =
      Stream.of("io.lettuce", "io.netty").map(Logger::getLogger).toList();

  static {
    LIBRARY_LOGS.forEach(log -> log.setLevel(Level.OFF));
  }

  /**
   * Lettuce says only one of these when a handshake fails before it looks; another try gets the
   * reason.
   */
  private static final Pattern REASON_LOST =
      Pattern.compile("RedisHandshakeHandler not registered|Connection closed prematurely");

  private static final int TRIES_FOR_A_REASON = 5;

  /** Daemon threads, shared by all connections, and started only if Redis is used at all. */
  private static final ClientResources THREADS =
      DefaultClientResources.builder()
          .ioThreadPoolSize(2)
          .computationThreadPoolSize(2)
          // Timeouts of seconds need no timer that wakes ten times a second.
          .timer(
              new HashedWheelTimer(DaemonThreads.named("redis-timer"), 500, TimeUnit.MILLISECONDS))
          .build();

  static OpenConnection to(RedisEndpoint endpoint) {
    if (endpoint.topology() == RedisEndpoint.Topology.CLUSTER) {
      RedisClusterClient client =
          RedisClusterClient.create(
              THREADS,
              endpoint.nodes().stream()
                  .map(node -> secured(RedisURI.Builder.redis(node.host(), node.port()), endpoint))
                  .toList());
      // Nodes are connected on first use, and Lettuce writes to one just before it counts as
      // connected.
      client.setOptions(
          ClusterClientOptions.builder(options(endpoint))
              .disconnectedBehavior(ClientOptions.DisconnectedBehavior.ACCEPT_COMMANDS)
              .validateClusterNodeMembership(false)
              .build());
      return connect(client, () -> client.connect(ByteArrayCodec.INSTANCE).async());
    }
    RedisClient client = oneServer(endpoint);
    return connect(client, () -> client.connect(ByteArrayCodec.INSTANCE).async());
  }

  static RedisClient oneServer(RedisEndpoint endpoint) {
    RedisClient client =
        RedisClient.create(
            THREADS, secured(address(endpoint).withDatabase(endpoint.database()), endpoint));
    client.setOptions(options(endpoint));
    return client;
  }

  void close() {
    shutDown(client);
  }

  private static OpenConnection connect(
      AbstractRedisClient client, Supplier<RedisClusterAsyncCommands<byte[], byte[]>> connect) {
    for (int tries = 1; ; tries++) {
      try {
        return new OpenConnection(client, connect.get());
      } catch (RuntimeException e) {
        if (tries == TRIES_FOR_A_REASON
            || Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                .noneMatch(cause -> REASON_LOST.matcher(cause.toString()).find())) {
          shutDown(client);
          throw e;
        }
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the loop must not wait for a dead socket
  static void shutDown(AbstractRedisClient client) {
    client.shutdownAsync();
  }

  private static RedisURI.Builder address(RedisEndpoint endpoint) {
    if (endpoint.topology() == RedisEndpoint.Topology.STANDALONE) {
      return RedisURI.Builder.redis(endpoint.nodes().get(0).host(), endpoint.nodes().get(0).port());
    }
    RedisURI.Builder builder = RedisURI.builder().withSentinelMasterId(endpoint.master());
    for (RedisEndpoint.Node node : endpoint.nodes()) {
      RedisURI.Builder sentinel =
          RedisURI.Builder.redis(node.host(), node.port())
              .withSsl(endpoint.tls())
              .withTimeout(TIMEOUT);
      String password = endpoint.access().sentinelPassword();
      builder.withSentinel(
          (password.isEmpty() ? sentinel : sentinel.withPassword(password.toCharArray())).build());
    }
    return builder;
  }

  private static RedisURI secured(RedisURI.Builder builder, RedisEndpoint endpoint) {
    RedisEndpoint.Access access = endpoint.access();
    if (!access.user().isEmpty()) {
      builder.withAuthentication(access.user(), access.password());
    } else if (!access.password().isEmpty()) {
      builder.withPassword(access.password().toCharArray());
    }
    SslVerifyMode verify =
        switch (access.verify()) {
          case NOTHING -> SslVerifyMode.NONE;
          case SIGNATURE -> SslVerifyMode.CA;
          case HOST_NAME -> SslVerifyMode.FULL;
        };
    return builder.withSsl(endpoint.tls()).withVerifyPeer(verify).withTimeout(TIMEOUT).build();
  }

  private static ClientOptions options(RedisEndpoint endpoint) {
    SslOptions.Builder ssl = SslOptions.builder().handshakeTimeout(TIMEOUT);
    endpoint.access().caFile().ifPresent(file -> ssl.trustManager(file.toFile()));
    return ClientOptions.builder()
        .autoReconnect(false)
        .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
        .socketOptions(SocketOptions.builder().connectTimeout(TIMEOUT).build())
        .timeoutOptions(TimeoutOptions.enabled(TIMEOUT))
        .sslOptions(ssl.build())
        .build();
  }
}
