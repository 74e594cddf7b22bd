package dev.queueautoscale.config;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.laravel.database.LaravelTables;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.DatabaseUrl;
import dev.queueautoscale.sql.source.CustomQuery;
import dev.queueautoscale.sql.source.JobTable;
import dev.queueautoscale.sql.source.QueueQuery;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a connection to a database. */
final class SqlReader {
  private static final Duration LARAVEL_RETRY_AFTER = ofSeconds(90);

  private SqlReader() {}

  static Optional<ConnectionConfig> read(
      Section section, AppHome home, Driver driver, Optional<QueueQuery> query) {
    return database(section, home)
        .flatMap(database -> query.map(each -> new ConnectionConfig.Sql(driver, database, each)));
  }

  private static Optional<Database> database(Section section, AppHome home) {
    Value url = section.get("url").required("url: postgres://app@localhost/shop");
    Optional<String> password = section.get("password").text();
    try {
      return url.text()
          .flatMap(text -> DatabaseUrl.parse(text, password, url::resolve, home.state().path()));
    } catch (IllegalArgumentException e) {
      url.problem(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  static QueueQuery laravel(Section section, List<String> cachePrefixes) {
    Value retryAfter = section.get("retry_after_seconds");
    Duration seconds = retryAfter.seconds(LARAVEL_RETRY_AFTER);
    if (seconds.toSeconds() < 1) {
      retryAfter.problem("must be at least 1, and the same as retry_after in config/queue.php");
    }
    return new LaravelTables(section.get("table").text().orElse("jobs"), seconds, cachePrefixes);
  }

  static Optional<QueueQuery> query(Section section) {
    Value query = section.get("query");
    Value table = section.get("table");
    if (query.isSet() == table.isSet()) {
      section.problem("must have either table or query, as in table: jobs");
      section.skip("columns");
      return Optional.empty();
    }
    if (query.isSet()) {
      Optional<String> sql = query.text();
      sql.filter(text -> text.contains(Driver.PLACEHOLDER))
          .ifPresent(
              text ->
                  query.problem(
                      "must write the queue's name as :queue, without quotes, not as {queue}"));
      return sql.map(CustomQuery::new);
    }
    Section columns = section.block("columns");
    Optional<String> queue = column(columns.get("queue"), "queue");
    Optional<String> due = column(columns.get("due_at"), "available_at");
    Optional<String> reserved = column(columns.get("reserved_at"), "reserved_at");
    List<String> finished =
        Stream.of("failed_at", "completed_at")
            .flatMap(
                key ->
                    columns.get(key).isNull() ? Stream.empty() : columns.get(key).text().stream())
            .toList();
    return table
        .text()
        .map(name -> new JobTable(name, queue, due, reserved, finished, Optional.empty()));
  }

  private static Optional<String> column(Value value, String usual) {
    return value.isNull() ? Optional.empty() : value.text().or(() -> Optional.of(usual));
  }
}
