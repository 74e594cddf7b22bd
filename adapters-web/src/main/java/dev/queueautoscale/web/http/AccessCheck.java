package dev.queueautoscale.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides who may read. */
final class AccessCheck {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

  private final Optional<String> token;

  AccessCheck(Optional<String> token) {
    this.token = token;
  }

  /** The refusal, if the request must be refused. */
  Optional<Response> check(Headers headers) {
    if (token.isPresent()) {
      String given = offered(Objects.requireNonNullElse(headers.getFirst("Authorization"), ""));
      return MessageDigest.isEqual(given.getBytes(UTF_8), token.get().getBytes(UTF_8))
          ? Optional.empty()
          : Optional.of(
              Response.text(
                  401, "send http.token as 'Authorization: Bearer TOKEN', or as the password"));
    }
    // Another site's page can reach loopback by pointing its name there, but Host gives it away.
    String host = Objects.requireNonNullElse(headers.getFirst("Host"), "localhost");
    return LOOPBACK.matcher(host).matches()
        ? Optional.empty()
        : Optional.of(Response.text(403, "without http.token, ask for localhost or 127.0.0.1"));
  }

  /** The token in an Authorization header, or nothing. A browser can send only a password. */
  private static String offered(String authorization) {
    String[] words = authorization.split(" +", 2);
    String credentials = words.length == 2 ? words[1] : "";
    return switch (words[0].toLowerCase(Locale.ROOT)) {
      case "bearer" -> credentials;
      case "basic" -> password(credentials);
      default -> "";
    };
  }

  private static String password(String credentials) {
    try {
      String[] pair = new String(Base64.getDecoder().decode(credentials), UTF_8).split(":", 2);
      return pair.length == 2 ? pair[1] : "";
    } catch (IllegalArgumentException e) {
      return "";
    }
  }
}
