package dev.queueautoscale.web.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaders;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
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
  Optional<Response> check(HttpHeaders headers) {
    if (token.isPresent()) {
      String given = offered(headers.get("Authorization", ""));
      return matches(given, token.get())
          ? Optional.empty()
          : Optional.of(
              Response.text(
                  401, "send http.token as 'Authorization: Bearer TOKEN', or as the password"));
    }
    // Another site's page can reach loopback by pointing its name there, but Host gives it away.
    String host = headers.get("Host", "localhost");
    return LOOPBACK.matcher(host).matches()
        ? Optional.empty()
        : Optional.of(Response.text(403, "without http.token, ask for localhost or 127.0.0.1"));
  }

  /** Each character of {@code given} is a byte. Some clients send UTF-8, and others Latin-1. */
  private static boolean matches(String given, String token) {
    byte[] wanted = token.getBytes(UTF_8);
    return MessageDigest.isEqual(given.getBytes(ISO_8859_1), wanted)
        || MessageDigest.isEqual(given.getBytes(UTF_8), wanted);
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
      String[] pair = new String(Base64.getDecoder().decode(credentials), ISO_8859_1).split(":", 2);
      return pair.length == 2 ? pair[1] : "";
    } catch (IllegalArgumentException e) {
      return "";
    }
  }
}
