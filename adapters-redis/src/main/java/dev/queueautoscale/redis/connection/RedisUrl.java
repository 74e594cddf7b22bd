package dev.queueautoscale.redis.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.redis.connection.RedisEndpoint.Access;
import dev.queueautoscale.redis.connection.RedisEndpoint.Node;
import dev.queueautoscale.redis.connection.RedisEndpoint.Topology;
import java.net.URL;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses Redis URLs. Lettuce's parser quotes the password in its errors, and misreads host names
 * with an underscore and passwords with {@code @}, {@code /} or {@code #}.
 */
public final class RedisUrl {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)redis(?<tls>s)?(?:-(?<topology>sentinel|cluster))?://(?:(?<credentials>.*)@)?(?<nodes>[^/@?]+)(?:/(?<path>[^@?]*))?(?:\\?(?<options>[^@]*))?");
  private static final Pattern NODE =
      Pattern.compile("(?:\\[(?<v6>[0-9a-fA-F:.]+)]|(?<name>[\\w.-]+))(?::(?<port>\\d{1,5}))?");
  private static final Pattern DATABASE = Pattern.compile("(?<master>)(?<database>\\d{1,6})?/?");
  private static final Pattern MASTER_AND_DATABASE =
      Pattern.compile("(?<master>[\\w.-]+)(?:/(?<database>\\d{1,6}))?/?");

  private RedisUrl() {}

  /** Whether it is meant as a Redis's URL, rightly written or not. */
  public static boolean isOne(String url) {
    return url.strip().toLowerCase(Locale.ROOT).startsWith("redis");
  }

  /** Fails with an {@link IllegalArgumentException} that quotes no part of the URL. */
  public static RedisEndpoint parse(String text) {
    Matcher url =
        match(
            URL,
            text.strip(),
            "must look like redis://[user:password@]host[:port][/database]; rediss://, redis-sentinel:// and redis-cluster:// work too");
    Topology topology =
        Optional.ofNullable(url.group("topology"))
            .map(name -> Topology.valueOf(name.toUpperCase(Locale.ROOT)))
            .orElse(Topology.STANDALONE);
    boolean sentinel = topology == Topology.SENTINEL;
    List<Node> nodes =
        Pattern.compile(",")
            .splitAsStream(url.group("nodes"))
            .map(node -> node(node, sentinel ? 26379 : 6379))
            .toList();
    if (nodes.isEmpty() || (nodes.size() > 1 && topology == Topology.STANDALONE)) {
      throw new IllegalArgumentException(
          "must name one host; for several, use redis-sentinel:// or redis-cluster://");
    }
    Matcher path =
        match(
            sentinel ? MASTER_AND_DATABASE : DATABASE,
            Objects.requireNonNullElse(url.group("path"), ""),
            sentinel
                ? "must end in the master's name, as in redis-sentinel://a,b,c/mymaster[/database]"
                : "may have only a database number after the host, as in redis://host/2");
    UrlOptions options = UrlOptions.parse(Objects.requireNonNullElse(url.group("options"), ""));
    int database =
        options
            .database()
            .orElse(Integer.parseInt(Objects.requireNonNullElse(path.group("database"), "0")));
    if (database > 0 && topology == Topology.CLUSTER) {
      throw new IllegalArgumentException("must name no database, since Redis Cluster has only one");
    }
    return new RedisEndpoint(
        topology,
        url.group("tls") != null,
        nodes,
        path.group("master"),
        database,
        options.applyTo(access(Objects.requireNonNullElse(url.group("credentials"), ""))));
  }

  private static Node node(String text, int defaultPort) {
    String problem =
        "has a host or port that can't be right; write host:port, with a port from 1 to 65535";
    Matcher node = match(NODE, text, problem);
    int port = node.group("port") == null ? defaultPort : Integer.parseInt(node.group("port"));
    if (port < 1 || port > 65535) {
      throw new IllegalArgumentException(problem);
    }
    return new Node(Objects.requireNonNullElse(node.group("v6"), node.group("name")), port);
  }

  /** Without a colon, it is all password, as redis-cli reads it. */
  private static Access access(String credentials) {
    int colon = credentials.indexOf(':');
    return new Access(
        decode(credentials.substring(0, Math.max(0, colon))),
        decode(credentials.substring(colon + 1)),
        "",
        Optional.empty());
  }

  static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "has a stray % in its credentials; write it as %25, or use the password key");
    }
  }

  private static Matcher match(Pattern pattern, String text, String problem) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException(problem);
    }
    return matcher;
  }
}
