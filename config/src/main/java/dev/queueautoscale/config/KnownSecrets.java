package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.sql.database.ServerDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers what a worker might print and nobody else should read. */
public final class KnownSecrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(?!(OLD)?PWD$)(.*_)?(.*(PASSW(OR)?D|SECRET|TOKEN|KEY)|PASS|PWD?|AUTH|DSN|CREDENTIALS?)(_.*)?");
  private static final Pattern URL_PASSWORD = Pattern.compile("://[^/:@\\s]*:([^\\s]+)@");

  /** A word, a number, a path or an address, which workers mention all the time. */
  private static final Pattern ORDINARY =
      Pattern.compile("[a-zA-Z]{1,12}|[\\d.]+|\\.?/.*|\\w+://[\\w.:-]+(/\\w{0,12})?|.*\\{queue}.*");

  private static final Set<String> PLAIN = Set.of("true", "false", "null", "none");

  private KnownSecrets() {}

  /** The {@code environment} is the one that workers inherit. */
  public static Secrets of(Config config, Map<String, String> environment) {
    List<String> values = new ArrayList<>();
    config.cluster().redis().ifPresent(endpoint -> addAccess(endpoint, values));
    for (ConnectionConfig connection : config.connections().values()) {
      if (connection instanceof ConnectionConfig.Redis redis) {
        addAccess(redis.endpoint(), values);
      } else if (connection instanceof ConnectionConfig.Sql sql
          && sql.database() instanceof ServerDatabase server) {
        values.addAll(server.secrets());
      }
    }
    config.http().flatMap(HttpConfig::token).ifPresent(values::add);
    config.alerts().webhooks().values().forEach(url -> values.add(url.toString()));
    Stream.concat(
            Stream.of(environment),
            config.poolings().stream().map(pooling -> pooling.command().environment()))
        .distinct()
        .forEach(
            variables ->
                variables.forEach(
                    (name, value) -> {
                      if (SECRET_NAME.matcher(name).matches()
                          && !PLAIN.contains(value.toLowerCase(Locale.ROOT))) {
                        values.add(value);
                      }
                      URL_PASSWORD
                          .matcher(value)
                          .results()
                          .forEach(match -> values.add(match.group(1)));
                    }));
    config.poolings().stream()
        .flatMap(pooling -> pooling.command().environment().values().stream())
        .filter(ORDINARY.asMatchPredicate().negate())
        .forEach(values::add);
    return new Secrets(values);
  }

  private static void addAccess(RedisEndpoint endpoint, List<String> values) {
    values.addAll(List.of(endpoint.access().password(), endpoint.access().sentinelPassword()));
  }
}
