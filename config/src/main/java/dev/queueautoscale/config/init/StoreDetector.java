package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.store.RedisKeys;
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
import java.util.Set;
import java.util.function.Function;

/** Finds out which driver a store serves, and its queues. */
final class StoreDetector {
  private static final int MOST_NAMED = 5;

  /** The URL is as a config would need it, password and all. */
  record Result(String url, Driver driver, String prefix, List<String> queues) {}

  private record App(Driver driver, String prefix) {
    String options() {
      return "--driver " + driver.name() + (prefix.isEmpty() ? "" : " --prefix '" + prefix + "'");
    }
  }

  private final Map<String, Driver> drivers = new LinkedHashMap<>();

  /** Only frameworks and Redis's own types can be recognised. */
  StoreDetector(Collection<Driver> all) {
    for (Driver driver : Driver.frameworksFirst(all)) {
      if (driver.workers().isFramework() || readsRedis(driver)) {
        drivers.put(driver.name(), driver);
      }
    }
  }

  Result detect(String url, Optional<String> driverName, Optional<String> prefix)
      throws IOException {
    Optional<Driver> driver = driverName.map(Names::normalized).map(drivers::get);
    if (driverName.isPresent() && driver.isEmpty()) {
      throw new BadInputException("--driver must be one of " + String.join(", ", drivers.keySet()));
    }
    try {
      return RedisUrl.isOne(url) ? inRedis(url, driver, prefix) : inDatabase(url);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "--url " + e.getMessage() + (RedisUrl.isOne(url) ? "" : "; or redis://host"));
    } catch (RedisFailure e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private Result inRedis(String url, Optional<Driver> driver, Optional<String> prefix)
      throws RedisFailure {
    RedisEndpoint endpoint = RedisUrl.parse(url);
    if (driver.isPresent() && !readsRedis(driver.get())) {
      throw new BadInputException(
          "--driver " + driver.get().name() + " needs the --url of a database");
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
      return new Result(url, app.driver(), app.prefix(), apps.getOrDefault(app, List.of()));
    }
    if (driver.isPresent() && driver.get().workers().isFramework()) {
      return new Result(url, driver.get(), prefix.orElse(""), List.of());
    }
    throw new BadInputException(
        "found no queues in %s, where empty ones leave no trace; push a job first, or name the framework with --driver"
            .formatted(endpoint));
  }

  private Result inDatabase(String url) throws IOException {
    Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
    Function<String, Optional<Path>> files =
        file -> Optional.of(Path.of(file).toAbsolutePath().normalize());
    Database database = DatabaseUrl.parse(url, Optional.empty(), files, scratch).orElseThrow();
    // A file's path must mean the same from the config's directory.
    String lasting = database instanceof SqliteDatabase ? database.toString() : url;
    for (Driver driver : drivers.values()) {
      Optional<Set<String>> queues = driver.detect(database);
      if (queues.isPresent()) {
        return new Result(lasting, driver, "", queues.get().stream().sorted().toList());
      }
    }
    throw new BadInputException("found no queues in " + database);
  }

  private static boolean readsRedis(Driver driver) {
    return driver.keys().contains(RedisKeys.URL);
  }
}
