package dev.queueautoscale.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides who may read. */
final class Gate {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

  private final Optional<String> token;

  Gate(Optional<String> token) {
    this.token = token;
  }

  /** The refusal, if the request must be refused. */
  Optional<Reply> check(Headers headers) {
    if (token.isPresent()) {
      byte[] given =
          Objects.requireNonNullElse(headers.getFirst("Authorization"), "").getBytes(UTF_8);
      return MessageDigest.isEqual(given, ("Bearer " + token.get()).getBytes(UTF_8))
          ? Optional.empty()
          : Optional.of(Reply.text(401, "send http.token as 'Authorization: Bearer TOKEN'"));
    }
    // Another site's page can reach loopback by pointing its own name there, and then sends that
    // name.
    return LOOPBACK
            .matcher(Objects.requireNonNullElse(headers.getFirst("Host"), "localhost"))
            .matches()
        ? Optional.empty()
        : Optional.of(Reply.text(403, "without http.token, ask for localhost or 127.0.0.1"));
  }
}
