package dev.queueautoscale.drivers.laravel.database;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.laravel.LaravelApp;
import dev.queueautoscale.drivers.laravel.LaravelConnection;
import dev.queueautoscale.drivers.laravel.LaravelWorker;
import dev.queueautoscale.drivers.laravel.LaravelWorkers;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.source.SqlSource;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Laravel's queues in a database. */
public record LaravelDatabaseDriver(WorkerType workers) implements Driver {
  private static final Key<String> TABLE =
      Key.text("table", "The table of jobs.").withDefault("jobs");
  private static final Bounds RETRY_BOUNDS =
      Bounds.atLeast("retry_after_seconds", 1)
          .withRule("must be at least 1, and the same as retry_after in config/queue.php");
  private static final Key<Duration> RETRY_AFTER =
      Key.seconds(
          RETRY_BOUNDS, "As retry_after in config/queue.php. Default: from that file, or 90.");

  public LaravelDatabaseDriver(ProgramRunner runner) {
    this(new LaravelWorkers("database", runner));
  }

  @Override
  public String name() {
    return "laravel-database";
  }

  @Override
  public List<Key<?>> keys() {
    return List.of(
        RETRY_AFTER,
        TABLE,
        SqlConnection.URL,
        SqlConnection.PASSWORD,
        LaravelConnection.FAILED_JOBS);
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    String table = block.get(TABLE);
    Optional<Duration> written = block.find(RETRY_AFTER);
    Duration retryAfter =
        written
            .or(
                () ->
                    context.apps().stream()
                        .flatMap(app -> new LaravelWorker(app, "database").retryAfter().stream())
                        .max(Comparator.naturalOrder()))
            .orElse(LaravelConnection.USUAL_RETRY_AFTER);
    PauseKeys pauses = PauseKeys.of(new LaravelApp(context).cachePrefixes(), context, "database");
    LaravelTables tables = new LaravelTables(table, retryAfter, pauses);
    Optional<Database> database = SqlConnection.database(block, context);
    Optional<Connection> store =
        database.map(found -> new SqlConnection(found, tables, "table " + table, true));
    return LaravelConnection.around(store, "database", database, written, block, context);
  }

  @Override
  public Optional<Set<String>> detect(Database database) throws IOException {
    LaravelTables tables = new LaravelTables("jobs", Duration.ZERO, PauseKeys.NONE);
    try (QueueSource source = new SqlSource(database, tables, InstantSource.system())) {
      if (source.read(List.of("default"), Instant.now()).get("default")
          instanceof ReadResult.Blind blind) {
        throw new IOException(
            "can't read a Laravel jobs table: %s; for another table, write a config with driver: sql"
                .formatted(Text.plain(blind.reason())));
      }
      return Optional.of(source.discover(List.of("*"), Instant.now()).queues());
    }
  }
}
