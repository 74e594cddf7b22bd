package dev.queueautoscale.config;

import com.google.common.net.HostAndPort;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.net.InetSocketAddress;
import java.util.Optional;

/** Where HTTP listens, and the bearer token that it asks for, if any. */
public record HttpConfig(InetSocketAddress listen, Optional<String> token) {
  private static final int SHORTEST_TOKEN = 16;
  private static final Key<String> TOKEN =
      Key.secret("token", "A bearer token. Any address but loopback needs one.").map(String::strip);
  private static final Key<InetSocketAddress> LISTEN =
      Key.parsed(
          "listen",
          "An address and port. HTTP is off unless it is set.",
          "an address of this host and a port, as in \"127.0.0.1:9464\"",
          HttpConfig::address);

  static Optional<HttpConfig> read(Section block) {
    Optional<String> token = block.find(TOKEN);
    if (token.isPresent() && token.get().length() < SHORTEST_TOKEN) {
      block.problem(TOKEN, "must have at least " + SHORTEST_TOKEN + " characters");
    }
    if (token.filter(text -> text.chars().anyMatch(Character::isISOControl)).isPresent()) {
      block.problem(
          TOKEN, "has a line break or other control character, which no header can carry");
    }
    Optional<InetSocketAddress> address = block.find(LISTEN);
    boolean exposed = address.isPresent() && !address.get().getAddress().isLoopbackAddress();
    if (exposed && !block.has(TOKEN)) {
      block.problem(
          LISTEN,
          "can be reached from other hosts, so it needs http.token; or listen on 127.0.0.1");
    }
    return address.map(each -> new HttpConfig(each, token));
  }

  public HttpConfig onAnyPort() {
    return new HttpConfig(new InetSocketAddress(listen.getAddress(), 0), token);
  }

  /** A port alone means loopback. */
  private static Optional<InetSocketAddress> address(String text) {
    try {
      HostAndPort parsed = HostAndPort.fromString(text.contains(":") ? text : ":" + text);
      String host = parsed.getHost().isEmpty() ? "127.0.0.1" : parsed.getHost();
      InetSocketAddress address = new InetSocketAddress(host, parsed.getPort());
      return address.isUnresolved() ? Optional.empty() : Optional.of(address);
    } catch (IllegalArgumentException | IllegalStateException e) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return listen.getHostString() + ":" + listen.getPort();
  }
}
