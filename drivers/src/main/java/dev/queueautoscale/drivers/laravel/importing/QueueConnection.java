package dev.queueautoscale.drivers.laravel.importing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One of the connections in an app's config/queue.php, and the store that it leads to. */
final class QueueConnection {
  private final LaravelConfig config;
  private final AppVariables variables;
  private final String name;
  private final JsonNode settings;

  /** Without a name, it is the default one. */
  QueueConnection(LaravelConfig config, Optional<String> given, AppVariables variables) {
    this.config = config;
    this.variables = variables;
    JsonNode queue = config.file("queue");
    this.name = given.orElseGet(() -> value(queue, "default", ""));
    JsonNode own = queue.path("connections").path(name);
    boolean guessed = own.isMissingNode() && !config.has("queue") && name.contains("redis");
    this.settings = guessed ? config.stock("queue").at("/connections/redis") : own;
  }

  /** Those that a worker takes unless it is told others. */
  List<String> queues() {
    return variables.items(ConfigText.literal(value(settings, "queue", "default")), ",");
  }

  /** Absent if no driver reads it, and then {@code note} is told why. */
  Optional<Store> store(Consumer<String> note) {
    String driver = value(settings, "driver", "");
    Optional<Store> store =
        switch (driver) {
          case "redis" -> redis();
          case "database" -> database();
          case "sqs" -> Optional.of(sqs());
          default -> Optional.empty();
        };
    if (store.isEmpty()) {
      note.accept(
          "not imported: its connection '%s' leads to no SQS, and to no Redis, PostgreSQL, MySQL or SQLite that can be reached by a URL"
              .formatted(name));
    }
    if (store.isPresent() && driver.equals("redis")) {
      config.note("to count jobs that fail for good, name their database in failed_jobs");
    }
    boolean evaluated = config.has("queue") && config.has("database");
    return store.map(
        found ->
            evaluated || driver.equals("sqs")
                ? found
                : found.doubting("url is made from a new app's settings and this one's variables"));
  }

  /** Its access keys stay in the app's variables, where the driver finds them. */
  private Store sqs() {
    Store store = new Store("laravel-sqs", Map.of(), Optional.empty());
    for (String key : List.of(Store.PREFIX, "suffix", "region")) {
      // Amazon's own URL of the queues names their region.
      boolean implied =
          key.equals("region") && value(settings, Store.PREFIX, "").contains(".amazonaws.");
      Optional<String> text = text(settings, key).filter(any -> !implied);
      store = text.isPresent() ? store.with(key, text.get()) : store;
    }
    return store;
  }

  private Optional<Store> redis() {
    JsonNode redis = config.file("database").path("redis");
    String connection = value(settings, "connection", "default");
    boolean cluster = !redis.has(connection);
    JsonNode server =
        cluster ? redis.path("clusters").path(connection).path(0) : redis.path(connection);
    if (!server.isObject()
        || value(server, "scheme", "").equals("unix")
        || value(server, "host", "").startsWith("/")) {
      return Optional.empty();
    }
    Store store = withPassword(Store.at("laravel-redis", redisUrl(server, cluster)), server);
    // Laravel's own default is no prefix; the usual one is in the app's file.
    Optional<String> prefix =
        text(server, "prefix")
            .or(() -> text(server.path("options"), "prefix"))
            .or(() -> text(redis.path("options"), "prefix"));
    return Optional.of(
        config.has("database") ? store.with(Store.PREFIX, prefix.orElse("")) : store);
  }

  private String redisUrl(JsonNode server, boolean cluster) {
    String database = cluster ? "" : text(server, "database").map("/"::concat).orElse("");
    Optional<String> url = text(server, "url");
    if (url.isPresent() && !cluster) {
      String now = variables.peek(url.get());
      String usual = now.replaceFirst("^tcp:", "redis:").replaceFirst("^tls:", "rediss:");
      boolean lacksDatabase =
          usual.matches("\\w+://[^/]*") && !variables.peek(database).equals("/0");
      return (usual.equals(now) ? url.get() : ConfigText.literal(usual))
          + (lacksDatabase ? database : "");
    }
    String host = text(server, "host").orElse("127.0.0.1");
    String now = variables.peek(host);
    boolean tls = value(server, "scheme", "").equals("tls") || now.startsWith("tls://");
    return "redis%s%s://%s%s:%s%s"
        .formatted(
            tls ? "s" : "",
            cluster ? "-cluster" : "",
            text(server, "username").map(user -> user + ":@").orElse(""),
            now.contains("://") ? now.replaceFirst(".*://", "") : host,
            text(server, "port").orElse("6379"),
            database);
  }

  private Optional<Store> database() {
    JsonNode database = config.file("database");
    String connection = value(settings, "connection", value(database, "default", ""));
    JsonNode server = database.path("connections").path(connection);
    String table = text(server, "prefix").orElse("") + text(settings, "table").orElse("jobs");
    return text(server, "url")
        .or(() -> databaseUrl(server))
        .map(url -> withPassword(Store.at("laravel-database", url), server).with("table", table))
        .map(
            store -> store.with("retry_after_seconds", text(settings, "retry_after").orElse("60")));
  }

  private Optional<String> databaseUrl(JsonNode server) {
    String driver = value(server, "driver", "");
    String name = text(server, "database").orElse("");
    if (driver.equals("sqlite")) {
      String path = variables.peek(name);
      return Optional.of(
          "sqlite:"
              + (path.startsWith("/")
                  ? name
                  : ConfigText.literal(config.root().resolve(path).toString())));
    }
    String url =
        "%s://%s%s%s/%s"
            .formatted(
                driver.equals("pgsql") ? "postgres" : driver,
                text(server, "username").map(user -> user + "@").orElse(""),
                text(server.path("write"), "host")
                    .or(() -> text(server, "host"))
                    .orElse("127.0.0.1"),
                text(server, "port").map(":"::concat).orElse(""),
                name);
    return Optional.of(url).filter(any -> driver.matches("pgsql|mysql|mariadb"));
  }

  /** As in Laravel, one in the URL wins. */
  private Store withPassword(Store store, JsonNode server) {
    return text(server, "password")
        .filter(any -> Secrets.passwordsIn(variables.peek(store.url())).isEmpty())
        .map(password -> store.with(Store.PASSWORD, password))
        .orElse(store);
  }

  /** Of a list, the first. Absent if it is empty or null today. */
  private Optional<String> text(JsonNode block, String key) {
    JsonNode node = block.path(key).isArray() ? block.path(key).path(0) : block.path(key);
    return Optional.of(node.asText())
        .filter(text -> !variables.peek(text).matches("(?i)|\\(?null\\)?"));
  }

  private String value(JsonNode block, String key, String fallback) {
    return text(block, key).map(variables::peek).orElse(fallback);
  }
}
