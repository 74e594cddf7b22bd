package dev.queueautoscale.config;

import com.google.common.net.HostAndPort;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.net.InetSocketAddress;
import java.util.Optional;

/** Reads the {@code http} block. */
final class HttpReader {
  private static final int SHORTEST_TOKEN = 16;

  private HttpReader() {}

  static Optional<HttpConfig> read(Section block) {
    Value tokenValue = block.get("token");
    Optional<String> token = tokenValue.text().map(String::strip);
    if (token.filter(text -> text.length() < SHORTEST_TOKEN).isPresent()) {
      tokenValue.problem("must have at least " + SHORTEST_TOKEN + " characters");
    }
    Value listen = block.get("listen");
    Optional<InetSocketAddress> address =
        listen.parsed(
            "an address of this host and a port, as in \"127.0.0.1:9464\"", HttpReader::address);
    if (!tokenValue.isSet()
        && address.filter(each -> !each.getAddress().isLoopbackAddress()).isPresent()) {
      listen.problem(
          "can be reached from other hosts, so it needs http.token; or listen on 127.0.0.1");
    }
    return address.map(each -> new HttpConfig(each, token));
  }

  /** A port alone means loopback. */
  private static Optional<InetSocketAddress> address(String text) {
    try {
      HostAndPort parsed = HostAndPort.fromString(text.contains(":") ? text : ":" + text);
      return Optional.of(
              new InetSocketAddress(
                  parsed.getHost().isEmpty() ? "127.0.0.1" : parsed.getHost(), parsed.getPort()))
          .filter(address -> !address.isUnresolved());
    } catch (IllegalArgumentException | IllegalStateException e) {
      return Optional.empty();
    }
  }
}
