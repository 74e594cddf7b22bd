package dev.queueautoscale.drivers.store;

import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisEndpoint.Access;
import dev.queueautoscale.redis.connection.RedisUrl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Optional;

/** The keys that say where a Redis is and how to get in, for a connection or for the cluster. */
public final class RedisKeys {
  public static final Key<RedisEndpoint> URL =
      Key.text("url", "The Redis.").map(RedisUrl::parse).required("redis://localhost:6379");
  public static final Key<String> PASSWORD =
      Key.secret("password", "Replaces the URL's password, and needs no % escapes.");
  public static final Key<String> SENTINEL_PASSWORD =
      Key.secret("sentinel_password", "The Redis sentinels' own password.");
  private static final Key<Path> CA_FILE =
      Key.path("ca_file", "PEM certificates to trust for Redis, in place of the JDK's.");

  /** Those that go with a URL. */
  public static final List<Key<?>> ACCESS = List.of(PASSWORD, SENTINEL_PASSWORD, CA_FILE);

  private RedisKeys() {}

  public static Optional<RedisEndpoint> read(Section block, Key<RedisEndpoint> url) {
    Optional<RedisEndpoint> endpoint = block.find(url);
    Optional<String> password = block.find(PASSWORD);
    String sentinelPassword = block.get(SENTINEL_PASSWORD, "");
    Optional<Path> caFile =
        block.find(CA_FILE).or(() -> endpoint.flatMap(redis -> redis.access().caFile()));
    if (caFile.isPresent() && !holdsCertificates(caFile.get())) {
      block.problem(
          block.has(CA_FILE) ? CA_FILE : url,
          "must name a readable file of PEM certificates, which " + caFile.get() + " is not");
    }
    if (endpoint.isEmpty()) {
      return endpoint;
    }
    if (caFile.isPresent() && !endpoint.get().tls()) {
      block.problem(CA_FILE, "is set, but the URL would connect without TLS; start it with rediss");
    }
    Access inUrl = endpoint.get().access();
    block.hide(inUrl.password());
    Access access =
        new Access(
            inUrl.user(),
            password.orElse(inUrl.password()),
            sentinelPassword,
            caFile,
            inUrl.verify());
    return Optional.of(endpoint.get().with(access));
  }

  static boolean holdsCertificates(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return !CertificateFactory.getInstance("X.509").generateCertificates(in).isEmpty();
    } catch (IOException | CertificateException e) {
      return false;
    }
  }
}
