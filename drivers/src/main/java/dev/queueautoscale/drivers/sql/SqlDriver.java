package dev.queueautoscale.drivers.sql;

import static dev.queueautoscale.keys.Key.textOrNull;

import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.source.CustomQuery;
import dev.queueautoscale.sql.source.JobTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Any table of jobs, or the user's own query. */
public final class SqlDriver implements Driver {
  private static final Key<String> QUERY =
      Key.text("query", "A query in place of table. :queue is the queue's name.");
  private static final Key<String> TABLE = Key.text("table", "A table with a row for each job.");
  private static final Key<Section> COLUMNS =
      Key.block("columns", "The table's columns; null for one that it lacks.");

  @Override
  public String name() {
    return "sql";
  }

  @Override
  public List<Key<?>> keys() {
    return List.of(QUERY, TABLE, COLUMNS, SqlConnection.URL, SqlConnection.PASSWORD);
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    Optional<Database> database = SqlConnection.database(block, context);
    Optional<JobTable> table = table(block);
    Optional<String> query = block.find(QUERY);
    if (block.has(QUERY) == block.has(TABLE)) {
      block.problem("must have either table or query, as in table: jobs");
      return Optional.empty();
    }
    if (query.isPresent() && query.get().contains(Placeholder.QUEUE)) {
      block.problem(QUERY, "must write the queue's name as :queue, without quotes, not as {queue}");
    }
    if (query.isPresent() && block.has(COLUMNS)) {
      block.problem(COLUMNS, "goes with table, and not with query; remove it");
    }
    if (table.isPresent()) {
      JobTable jobs = table.get();
      return database.map(
          found ->
              new SqlConnection(found, jobs, "table " + jobs.name(), jobs.queue().isPresent()));
    }
    return database.flatMap(
        found ->
            query.map(
                sql -> new SqlConnection(found, new CustomQuery(sql), "by its query", false)));
  }

  private static Optional<JobTable> table(Section block) {
    Section columns = block.block(COLUMNS);
    Optional<String> queue =
        columns.find(textOrNull("queue", "The job's queue.").withDefault("queue"));
    Optional<String> due =
        columns.find(textOrNull("due_at", "When the job is due.").withDefault("available_at"));
    Optional<String> reserved =
        columns.find(
            textOrNull("reserved_at", "Set while a worker has it.").withDefault("reserved_at"));
    List<String> finished = new ArrayList<>();
    columns.find(textOrNull("failed_at", "Set once the job has failed.")).ifPresent(finished::add);
    columns.find(textOrNull("completed_at", "Set once the job is done.")).ifPresent(finished::add);
    return block
        .find(TABLE)
        .map(name -> new JobTable(name, queue, due, reserved, finished, Optional.empty()));
  }
}
