package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.DatabaseUrl;
import dev.queueautoscale.sql.database.SqliteDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds out which driver a store serves, and its queues. */
final class StoreDetector {
  private static final int MOST_NAMED = 5;

  record Result(Driver driver, String prefix, List<String> queues) {}

  private record App(Driver driver, String prefix) {
    String options() {
      return "--driver " + driver.name() + (prefix.isEmpty() ? "" : " --prefix '" + prefix + "'");
    }
  }

  private final Map<String, Driver> drivers = new LinkedHashMap<>();
  private final BrokerDetector brokers;

  /** Only frameworks, brokers and Redis's own types can be recognised. */
  StoreDetector(Collection<Driver> all, Map<String, String> environment) {
    this.brokers = new BrokerDetector(drivers.values(), environment);
    for (Driver driver : Driver.frameworksFirst(all)) {
      if (driver.workers().isFramework()
          || Stream.of(StoreKind.REDIS, StoreKind.RABBITMQ, StoreKind.SQS)
              .anyMatch(kind -> kind.isReadBy(driver))) {
        drivers.put(driver.name(), driver);
      }
    }
  }

  /** Fails if an option can't be right. */
  void validate(Optional<String> url, Optional<String> managementUrl, Optional<String> driver) {
    try {
      managementUrl.ifPresent(RabbitUrl::parseManagement);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--management-url " + e.getMessage());
    }
    if (driver.map(Names::normalized).filter(name -> !drivers.containsKey(name)).isPresent()) {
      throw new BadInputException("--driver must be one of " + String.join(", ", drivers.keySet()));
    }
    for (String given : url.stream().toList()) {
      Optional<String> fault = faultOf(given, StoreKind.of(given));
      if (fault.isPresent()) {
        throw new BadInputException(
            "--url "
                + fault.get()
                + (StoreKind.of(given) == StoreKind.DATABASE
                    ? "; or redis://host, amqp://host or sqs://"
                    : ""));
      }
    }
  }

  /** What is wrong with the URL of a store, without quoting it. */
  static Optional<String> faultOf(String url, StoreKind kind) {
    try {
      switch (kind) {
        case REDIS -> RedisUrl.parse(url);
        case RABBITMQ -> RabbitUrl.parse(url);
        case SQS -> SqsAddress.parse(url);
        case DATABASE -> database(url);
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** A file's path must mean the same from the config's directory. */
  static String lasting(String url) {
    return StoreKind.of(url) == StoreKind.DATABASE && database(url) instanceof SqliteDatabase file
        ? file.toString()
        : url;
  }

  /** Absent if the store shows no queue. */
  Optional<Result> detect(
      String url, Optional<String> managementUrl, Optional<String> driver, Optional<String> prefix)
      throws IOException {
    Optional<Driver> named = driver.map(Names::normalized).map(drivers::get);
    try {
      return switch (StoreKind.of(url)) {
        case REDIS -> inRedis(url, named, prefix);
        case DATABASE -> inDatabase(database(url), named);
        case RABBITMQ, SQS ->
            Optional.of(brokers.detect(url, managementUrl, named, prefix.orElse("")));
      };
    } catch (RedisFailure e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private Optional<Result> inRedis(String url, Optional<Driver> driver, Optional<String> prefix)
      throws RedisFailure {
    RedisEndpoint endpoint = RedisUrl.parse(url);
    if (driver.isPresent() && !StoreKind.REDIS.isReadBy(driver.get())) {
      throw new BadInputException(
          "--driver "
              + driver.get().name()
              + " needs the --url of a "
              + (StoreKind.DATABASE.isReadBy(driver.get()) ? "database" : "broker"));
    }
    Map<App, List<String>> apps = new LinkedHashMap<>();
    for (RedisScan.Found found :
        RedisScan.of(endpoint, driver.<Collection<Driver>>map(List::of).orElse(drivers.values()))) {
      if (prefix.orElse(found.prefix()).equals(found.prefix())) {
        App app = new App(requireNonNull(drivers.get(found.driver())), found.prefix());
        apps.computeIfAbsent(app, key -> new ArrayList<>()).add(found.queue());
      }
    }
    // Frameworks keep lists and streams of their own.
    if (apps.keySet().stream().anyMatch(app -> app.driver().workers().isFramework())) {
      apps.keySet().removeIf(app -> !app.driver().workers().isFramework());
    }
    if (apps.size() > 1) {
      String options =
          apps.keySet().stream().limit(MOST_NAMED).map(App::options).collect(joining(", or "));
      throw new BadInputException(
          Text.plain(endpoint + " has several kinds of queue; choose with " + options));
    }
    if (apps.size() == 1) {
      App app = apps.keySet().iterator().next();
      return Optional.of(new Result(app.driver(), app.prefix(), apps.getOrDefault(app, List.of())));
    }
    return driver
        .filter(named -> named.workers().isFramework())
        .map(named -> new Result(named, prefix.orElse(""), List.of()));
  }

  private Optional<Result> inDatabase(Database database, Optional<Driver> named)
      throws IOException {
    List<Result> results = new ArrayList<>();
    Optional<IOException> failure = Optional.empty();
    for (Driver driver : named.<Collection<Driver>>map(List::of).orElse(drivers.values())) {
      try {
        driver
            .detect(database)
            .map(queues -> new Result(driver, "", queues.stream().sorted().toList()))
            .ifPresent(results::add);
      } catch (IOException e) {
        failure = Optional.of(e);
      }
    }
    if (results.size() > 1) {
      String options =
          results.stream()
              .map(each -> "--driver " + each.driver().name())
              .collect(joining(", or "));
      throw new BadInputException(
          Text.plain(database + " has several kinds of queue; choose with " + options));
    }
    if (results.isEmpty() && failure.isPresent()) {
      throw failure.get();
    }
    if (results.isEmpty() && named.isPresent()) {
      throw new BadInputException(
          Text.plain(
              database + " has no tables of " + named.get().name() + " under their usual names"));
    }
    return results.stream().findFirst();
  }

  private static Database database(String url) {
    Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
    Function<String, Optional<Path>> files =
        file -> Optional.of(Path.of(file).toAbsolutePath().normalize());
    return DatabaseUrl.parse(url, Optional.empty(), files, scratch).orElseThrow();
  }
}
