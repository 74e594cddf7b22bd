package dev.queueautoscale.config.init;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.laravel.database.LaravelTables;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.survey.Survey;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.DatabaseUrl;
import dev.queueautoscale.sql.database.SqliteDatabase;
import dev.queueautoscale.sql.source.SqlSource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds out which framework a store serves, and its queues. */
public final class Scouting {
  private static final int MOST_NAMED = 5;

  /** The URL is as a config would need it, password and all. */
  public record Result(String url, Driver driver, String prefix, List<String> queues) {}

  private record App(Driver driver, String prefix) {}

  private Scouting() {}

  public static Result of(String url, Optional<Driver> driver, Optional<String> prefix)
      throws IOException {
    try {
      return url.toLowerCase(Locale.ROOT).startsWith("redis")
          ? ofRedis(url, driver, prefix)
          : ofDatabase(url);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "--url "
              + e.getMessage()
              + (url.toLowerCase(Locale.ROOT).startsWith("redis") ? "" : "; or redis://host"));
    } catch (RedisFailure e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static Result ofRedis(String url, Optional<Driver> driver, Optional<String> prefix)
      throws RedisFailure {
    RedisEndpoint endpoint = RedisUrl.parse(url);
    if (driver.equals(Optional.of(Driver.LARAVEL_DATABASE))) {
      throw new BadInputException("--driver laravel-database needs the --url of a database");
    }
    Map<App, List<String>> apps =
        Survey.of(endpoint).stream()
            .collect(
                Collectors.groupingBy(
                    sign -> new App(Driver.valueOf(sign.kind().name()), sign.prefix()),
                    LinkedHashMap::new,
                    Collectors.mapping(Survey.Sign::queue, Collectors.toList())));
    apps.keySet()
        .removeIf(
            app ->
                !driver.orElse(app.driver()).equals(app.driver())
                    || !prefix.orElse(app.prefix()).equals(app.prefix()));
    // Frameworks keep lists and streams of their own.
    if (apps.keySet().stream().anyMatch(app -> app.driver().isFramework())) {
      apps.keySet().removeIf(app -> !app.driver().isFramework());
    }
    if (apps.size() > 1) {
      throw new BadInputException(
          Text.plain(
              endpoint
                  + " has several kinds of queue; choose with "
                  + apps.keySet().stream()
                      .limit(MOST_NAMED)
                      .map(
                          app ->
                              "--driver "
                                  + Names.of(app.driver())
                                  + (app.prefix().isEmpty()
                                      ? ""
                                      : " --prefix '" + app.prefix() + "'"))
                      .collect(joining(", or "))));
    }
    return apps.entrySet().stream()
        .findFirst()
        .map(app -> new Result(url, app.getKey().driver(), app.getKey().prefix(), app.getValue()))
        .or(
            () ->
                driver
                    .filter(Driver::isFramework)
                    .map(told -> new Result(url, told, prefix.orElse(""), List.of())))
        .orElseThrow(
            () ->
                new BadInputException(
                    "found no queues in "
                        + endpoint
                        + ", where empty ones leave no trace; push a job first, or name the framework with --driver"));
  }

  private static Result ofDatabase(String url) throws IOException {
    Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
    Database database =
        DatabaseUrl.parse(
                url,
                Optional.empty(),
                file -> Optional.of(Path.of(file).toAbsolutePath().normalize()),
                scratch)
            .orElseThrow();
    try (QueueSource source =
        new SqlSource(
            database,
            new LaravelTables("jobs", Duration.ZERO, List.of()),
            InstantSource.system())) {
      if (source.read(List.of("default"), Instant.now()).get("default")
          instanceof ReadResult.Blind blind) {
        throw new IOException(
            "can't read a Laravel jobs table: "
                + Text.plain(blind.reason())
                + "; for another table, write a config with driver: sql");
      }
      return new Result(
          database instanceof SqliteDatabase ? database.toString() : url,
          Driver.LARAVEL_DATABASE,
          "",
          source.discover(List.of("*"), Instant.now()).queues().stream().sorted().toList());
    }
  }
}
