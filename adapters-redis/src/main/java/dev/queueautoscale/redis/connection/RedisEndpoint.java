package dev.queueautoscale.redis.connection;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.formats.text.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Where a Redis is, and how to get in. Its text form holds no secret.
 *
 * @param nodes the server, the sentinels, or any nodes of the cluster
 * @param master the name that the sentinels know it by; empty for other topologies
 */
public record RedisEndpoint(
    Topology topology, boolean tls, List<Node> nodes, String master, int database, Access access) {
  /** How the servers are arranged. */
  public enum Topology {
    STANDALONE,
    SENTINEL,
    CLUSTER
  }

  /** How much of a server's certificate is checked. */
  public enum Verify {
    NOTHING,
    SIGNATURE,
    HOST_NAME
  }

  /** One server's address. */
  public record Node(String host, int port) {
    @Override
    public String toString() {
      return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  /** Credentials, which are empty where there are none, and how to trust the server. */
  public record Access(
      String user, String password, String sentinelPassword, Optional<Path> caFile, Verify verify) {
    public Access(String user, String password, String sentinelPassword, Optional<Path> caFile) {
      this(user, password, sentinelPassword, caFile, Verify.HOST_NAME);
    }

    @Override
    public String toString() {
      return "(hidden)";
    }
  }

  public RedisEndpoint with(Access other) {
    return new RedisEndpoint(topology, tls, nodes, master, database, other);
  }

  /** Equal for two URLs of the same data, whatever their credentials and order of nodes. */
  public String location() {
    String hosts =
        nodes.stream()
            .map(node -> node.toString().toLowerCase(Locale.ROOT))
            .sorted()
            .collect(joining(","));
    return hosts + (master.isEmpty() ? "" : "/" + master) + "/" + database;
  }

  @Override
  public String toString() {
    String kind = topology == Topology.STANDALONE ? "" : "-" + Names.of(topology);
    return (tls ? "rediss" : "redis") + kind + "://" + location();
  }
}
