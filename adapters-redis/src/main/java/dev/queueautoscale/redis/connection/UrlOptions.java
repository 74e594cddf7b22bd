package dev.queueautoscale.redis.connection;

import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.redis.connection.RedisEndpoint.Access;
import dev.queueautoscale.redis.connection.RedisEndpoint.Verify;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What follows the {@code ?} of a Redis URL, as apps' own clients take it. */
record UrlOptions(Map<String, String> values) {
  private static final Set<String> USED =
      Set.of("db", "username", "password", "ssl_cert_reqs", "ssl_ca_certs", "ssl_check_hostname");

  /** These tune the app's own client, and say nothing of where its jobs are. */
  private static final Pattern TUNING =
      Pattern.compile(
          ".*timeout|socket_.*|health_check_interval|max_connections|protocol|decode_responses|client_name|family");

  /** Fails with an {@link IllegalArgumentException} that quotes no value. */
  static UrlOptions parse(String query) {
    Map<String, String> values = new HashMap<>();
    for (String option : query.split("&", -1)) {
      String[] nameAndValue = option.split("=", 2);
      String name = nameAndValue[0].toLowerCase(Locale.ROOT);
      if (USED.contains(name) && nameAndValue.length == 2) {
        values.put(name, RedisUrl.decode(nameAndValue[1]));
      } else if (!option.isEmpty() && !TUNING.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "has an option after its ? that can't be used; keep only timeouts and "
                + String.join(", ", new TreeSet<>(USED)));
      }
    }
    return new UrlOptions(values);
  }

  Optional<Integer> database() {
    Optional<String> database = Optional.ofNullable(values.get("db"));
    if (!database.orElse("0").matches("\\d{1,6}")) {
      throw new IllegalArgumentException("must have a number for db");
    }
    return database.map(Integer::valueOf);
  }

  Access applyTo(Access access) {
    return new Access(
        values.getOrDefault("username", access.user()),
        values.getOrDefault("password", access.password()),
        access.sentinelPassword(),
        Optional.ofNullable(values.get("ssl_ca_certs")).map(Path::of),
        verify());
  }

  private Verify verify() {
    boolean checksName =
        Names.parseFlag(values.getOrDefault("ssl_check_hostname", "true")).orElse(true);
    return switch (values
        .getOrDefault("ssl_cert_reqs", "required")
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^(ssl\\.)?cert_", "")) {
      case "none" -> Verify.NOTHING;
      case "required", "optional" -> checksName ? Verify.HOST_NAME : Verify.SIGNATURE;
      default ->
          throw new IllegalArgumentException(
              "must have required, optional or none for ssl_cert_reqs");
    };
  }
}
