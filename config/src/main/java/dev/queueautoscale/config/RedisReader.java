package dev.queueautoscale.config;

import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisUrl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Optional;

/** Reads a Redis URL and the keys that go with it. */
final class RedisReader {
  private RedisReader() {}

  static Optional<RedisEndpoint> read(Section section, Value url) {
    Optional<String> password = section.get("password").text();
    Optional<String> sentinelPassword = section.get("sentinel_password").text();
    Value ca = section.get("ca_file");
    Optional<Path> caFile = ca.path();
    caFile
        .filter(file -> !holdsCertificates(file))
        .ifPresent(
            file ->
                ca.problem(
                    "must name a readable file of PEM certificates, which " + file + " is not"));
    try {
      Optional<RedisEndpoint> parsed = url.text().map(RedisUrl::parse);
      if (ca.isSet() && parsed.filter(endpoint -> !endpoint.tls()).isPresent()) {
        ca.problem("is set, but the URL would connect without TLS; start it with rediss");
      }
      return parsed.map(
          endpoint ->
              endpoint.with(
                  new RedisEndpoint.Access(
                      endpoint.access().user(),
                      password.orElse(endpoint.access().password()),
                      sentinelPassword.orElse(""),
                      caFile)));
    } catch (IllegalArgumentException e) {
      url.problem(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private static boolean holdsCertificates(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return !CertificateFactory.getInstance("X.509").generateCertificates(in).isEmpty();
    } catch (IOException | CertificateException e) {
      return false;
    }
  }
}
