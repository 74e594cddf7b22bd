package dev.queueautoscale.brokers.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.brokers.rabbitmq.RabbitEndpoint.Login;
import dev.queueautoscale.brokers.rabbitmq.RabbitEndpoint.Management;
import dev.queueautoscale.brokers.rabbitmq.RabbitEndpoint.Node;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads URLs as apps have them, which {@code URI} would often refuse. A wrong one fails with an
 * {@link IllegalArgumentException} that completes a sentence about it, and never quotes it.
 */
public final class RabbitUrl {
  private static final String SCHEME = "(?:(?:py)?amqp|librabbitmq)(?<tls>s)?://";
  private static final String SERVER =
      "(?:(?<user>[^:@/]*)(?::(?<password>[^/?#]*))?@)?(?<host>[\\w.-]*|\\[[\\da-f:.]+])(?::(?<port>\\d{1,5}))?";
  private static final Pattern AMQP =
      Pattern.compile("(?i)" + SCHEME + SERVER + "(?:/(?<path>[^?#@]*))?(?:\\?[^@]*)?");
  private static final Pattern HTTP =
      Pattern.compile(
          "(?i)(?<scheme>https?)://" + SERVER + "(?<path>(?:/[\\w.~%-]+)*?)(?:/api)?/?(?:#[^@]*)?");
  private static final String ESCAPES =
      "; write any @, /, ?, # or % in a password as %40, %2F, %3F, %23 or %25";

  private RabbitUrl() {}

  public static boolean isOne(String url) {
    return Pattern.compile("(?i)" + SCHEME).matcher(url.strip()).lookingAt();
  }

  /** The whole path is the virtual host. Further URLs, after semicolons, name further nodes. */
  public static RabbitEndpoint parse(String url) {
    List<Matcher> parts = parts(url);
    if (parts.stream().map(part -> part.group("tls") == null).distinct().count() > 1) {
      throw new IllegalArgumentException("must name every node with amqps://, or none");
    }
    Matcher first = parts.get(0);
    String path = Objects.requireNonNullElse(first.group("path"), "");
    return new RabbitEndpoint(
        first.group("tls") != null,
        parts.stream().map(RabbitUrl::node).toList(),
        path.isEmpty() ? "/" : decoded(path),
        login(first).orElse(new Login("guest", "guest")),
        Optional.empty(),
        Optional.empty());
  }

  /** For a URL whose path names more than the virtual host. */
  public static List<String> pathSegments(String url) {
    String path = Objects.requireNonNullElse(parts(url).get(0).group("path"), "");
    return Stream.of(path.split("/"))
        .filter(part -> !part.isEmpty())
        .map(RabbitUrl::decoded)
        .toList();
  }

  public static Management parseManagement(String url) {
    Matcher parts = HTTP.matcher(url.strip());
    if (!parts.matches() || parts.group("host").isEmpty()) {
      throw new IllegalArgumentException("must be like http://localhost:15672" + ESCAPES);
    }
    String port = parts.group("port") == null ? "" : ":" + port(parts);
    return new Management(
        parts.group("scheme").toLowerCase(Locale.ROOT)
            + "://"
            + parts.group("host")
            + port
            + parts.group("path"),
        login(parts));
  }

  private static List<Matcher> parts(String url) {
    List<Matcher> parts =
        Stream.of(url.strip().split("(?i); *(?=" + SCHEME + ")")).map(AMQP::matcher).toList();
    if (!parts.stream().allMatch(Matcher::matches)) {
      throw new IllegalArgumentException(
          "must be like amqp://user:password@host:5672/vhost, or amqps://" + ESCAPES);
    }
    return parts;
  }

  private static Node node(Matcher url) {
    String host = url.group("host").toLowerCase(Locale.ROOT);
    int usualPort = url.group("tls") == null ? 5672 : 5671;
    return new Node(
        host.isEmpty() ? "localhost" : host, url.group("port") == null ? usualPort : port(url));
  }

  private static int port(Matcher url) {
    int port = Integer.parseInt(url.group("port"));
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("must have a port from 1 to 65535");
    }
    return port;
  }

  private static Optional<Login> login(Matcher url) {
    return Optional.ofNullable(url.group("user"))
        .map(
            user ->
                new Login(
                    user.isEmpty() ? "guest" : decoded(user),
                    decoded(Objects.requireNonNullElse(url.group("password"), "guest"))));
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      // Its message would quote the text.
      throw new IllegalArgumentException("has a % that starts no escape" + ESCAPES);
    }
  }
}
