package dev.queueautoscale.drivers.celery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.drivers.store.SqsConnection;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Celery's URL for SQS, which may hold access keys and name another server. */
final class SqsUrl {
  private static final Pattern PARTS =
      Pattern.compile("(?i)sqs://(?:(?:(?<id>[^:@]+):(?<secret>[^@]*))?@)?(?<server>[^/@]*)/*");

  private SqsUrl() {}

  static boolean isOne(String url) {
    return url.strip().toLowerCase(Locale.ROOT).startsWith("sqs:");
  }

  /** Fails with words that complete a sentence about the URL, and never quotes it. */
  static SqsConnection.Defaults parse(String url, Map<String, String> environment) {
    Matcher parts = PARTS.matcher(url.strip());
    try {
      if (parts.matches()) {
        return defaults(parts, environment);
      }
    } catch (IllegalArgumentException e) {
      // It is told below, in words that hold no part of the URL.
    }
    throw new IllegalArgumentException(
        "must be like sqs:// or sqs://KEY_ID:SECRET@, with any % in the secret as %25");
  }

  private static SqsConnection.Defaults defaults(Matcher url, Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>(environment);
    if (url.group("id") != null) {
      variables.put("AWS_ACCESS_KEY_ID", url.group("id"));
      variables.put(
          "AWS_SECRET_ACCESS_KEY",
          URLDecoder.decode(url.group("secret").replace("+", "%2B"), UTF_8));
      variables.remove("AWS_SESSION_TOKEN");
    }
    Optional<URI> server =
        Optional.of(url.group("server"))
            .filter(host -> !host.isEmpty())
            .map(
                host ->
                    SqsConnection.server((host.endsWith(":443") ? "https://" : "http://") + host));
    Optional<String> region = server.flatMap(SqsConnection::regionOf);
    return new SqsConnection.Defaults(
        variables,
        region.or(() -> Optional.of(SqsConnection.USUAL_REGION)),
        server.filter(any -> region.isEmpty()),
        Optional.empty());
  }
}
