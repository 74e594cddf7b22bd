package dev.queueautoscale.bootstrap.config;

import dev.queueautoscale.bootstrap.yaml.Section;
import dev.queueautoscale.bootstrap.yaml.Value;
import dev.queueautoscale.redis.list.Head;
import dev.queueautoscale.sql.database.SqliteDatabase;
import dev.queueautoscale.sql.source.QueueQuery;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads where one connection's queues are. */
final class ConnectionReader {
  private static final Pattern SQLITE =
      Pattern.compile("(?i)(?:jdbc:)?sqlite:(?://)?(?<file>[^:?][^?]*)");

  private ConnectionReader() {}

  static Optional<ConnectionConfig> read(Section section, AppHome home) {
    Optional<ConnectionConfig.Driver> driver =
        section.get("driver").required("driver: redis-list").choice(ConnectionConfig.Driver.class);
    if (driver.isEmpty()) {
      // Which other keys are right depends on the driver.
      section.skipAll();
      section.get("url").text();
      return Optional.empty();
    }
    return switch (driver.get()) {
      case REDIS_LIST -> redisList(section);
      case SQL -> sql(section, home);
    };
  }

  private static Optional<ConnectionConfig> redisList(Section section) {
    Head head = section.get("head").choice(Head.class).orElse(Head.LEFT);
    return RedisReader.read(section, section.get("url").required("url: redis://localhost:6379"))
        .map(endpoint -> new ConnectionConfig.RedisList(endpoint, head));
  }

  private static Optional<ConnectionConfig> sql(Section section, AppHome home) {
    Value url = section.get("url").required("url: sqlite:jobs.db");
    Optional<Matcher> parsed = url.text().map(text -> SQLITE.matcher(text.strip()));
    if (parsed.filter(matcher -> !matcher.matches()).isPresent()) {
      url.problem("must be sqlite: and the path of a file, as in sqlite:/var/lib/shop/jobs.db");
    }
    Optional<Path> file =
        parsed.filter(Matcher::matches).flatMap(matcher -> url.resolve(matcher.group("file")));
    Optional<QueueQuery> query = query(section);
    return file.flatMap(
        path ->
            query.map(
                each ->
                    new ConnectionConfig.Sql(new SqliteDatabase(path, home.state().path()), each)));
  }

  private static Optional<QueueQuery> query(Section section) {
    Value query = section.get("query");
    Value table = section.get("table");
    if (query.isSet() == table.isSet()) {
      section.problem("must have either table or query, as in table: jobs");
      section.skip("columns");
      return Optional.empty();
    }
    if (query.isSet()) {
      Optional<String> sql = query.text();
      sql.filter(text -> text.contains("{queue}"))
          .ifPresent(
              text ->
                  query.problem(
                      "must write the queue's name as :queue, without quotes, not as {queue}"));
      return sql.map(QueueQuery.Custom::new);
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
    return table.text().map(name -> new QueueQuery.Table(name, queue, due, reserved, finished));
  }

  private static Optional<String> column(Value value, String usual) {
    return value.isNull() ? Optional.empty() : value.text().or(() -> Optional.of(usual));
  }
}
