package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.source.QueueQuery;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A driver for a library that keeps its jobs in tables of its own. */
public abstract class JobTableDriver implements Driver {
  protected static final Key<Boolean> RECURRING =
      Key.flag(
          "recurring_jobs",
          "Whether a worker is kept for recurring jobs. Default: from the app and its tables.");

  private final String name;
  private final JobTableWorkers workers;
  private final List<Key<?>> ownKeys;

  protected JobTableDriver(String name, JobTableWorkers workers, Key<?>... ownKeys) {
    this.name = name;
    this.workers = workers;
    this.ownKeys = List.of(ownKeys);
  }

  protected abstract JobTables tables(Section block, List<WorkerApp> apps);

  /** As they are where nothing is configured. */
  protected abstract JobTables usualTables();

  protected boolean needsPostgres() {
    return false;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final WorkerType workers() {
    return workers;
  }

  @Override
  public final List<Key<?>> keys() {
    return Stream.concat(Stream.of(SqlConnection.URL, SqlConnection.PASSWORD), ownKeys.stream())
        .toList();
  }

  @Override
  public final Optional<Connection> connection(Section block, DriverContext context) {
    List<WorkerApp> apps = context.apps().stream().distinct().toList();
    JobTables tables = tables(block, apps);
    JobTablesQuery query =
        new JobTablesQuery(
            tables, recurring(block, apps), !apps.stream().allMatch(JobTableDriver::takesQueue));
    Optional<Database> database = SqlConnection.database(block, context);
    if (database.isPresent() && !canRead(database.get())) {
      block.problem(
          SqlConnection.URL,
          "must be a postgres:// URL, since " + name + " runs on no other database");
      return Optional.empty();
    }
    String kept =
        query.recurring() == JobTablesQuery.Recurring.YES
            ? ", with one worker kept for recurring jobs (recurring_jobs)"
            : "";
    return database.map(
        found -> new SqlConnection(found, query, "table " + tables.table() + kept, true));
  }

  @Override
  public final Optional<Set<String>> detect(Database database) throws IOException {
    JobTables tables = usualTables();
    QueueQuery query = new JobTablesQuery(tables, JobTablesQuery.Recurring.NO, false);
    return canRead(database)
        ? SqlConnection.detect(database, tables.table(), query)
        : Optional.empty();
  }

  private JobTablesQuery.Recurring recurring(Section block, List<WorkerApp> apps) {
    Optional<Boolean> written =
        ownKeys.contains(RECURRING) ? block.find(RECURRING) : Optional.empty();
    if (written.orElseGet(() -> apps.stream().anyMatch(workers::mayRecur))) {
      return JobTablesQuery.Recurring.YES;
    }
    return written.isPresent()
        ? JobTablesQuery.Recurring.NO
        : JobTablesQuery.Recurring.AS_THE_TABLES_SAY;
  }

  private boolean canRead(Database database) {
    return !needsPostgres()
        || (database instanceof ServerDatabase server
            && server.dialect() == ServerDatabase.Dialect.POSTGRESQL);
  }

  private static boolean takesQueue(WorkerApp app) {
    return Stream.concat(app.flags().words().stream(), app.environment().values().stream())
        .anyMatch(text -> text.contains(Placeholder.QUEUE));
  }
}
