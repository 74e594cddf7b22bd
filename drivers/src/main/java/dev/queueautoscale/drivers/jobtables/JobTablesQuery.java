package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.drivers.store.NamedFaults;
import dev.queueautoscale.sql.source.QueueQuery;

/**
 * Reads one library's tables.
 *
 * @param sharedWorkers whether a worker may have a job of any queue, whatever its pool is for
 */
public record JobTablesQuery(JobTables tables, Recurring recurring, boolean sharedWorkers)
    implements QueueQuery {
  /** Whether workers enqueue recurring jobs, so that one of them must always run. */
  public enum Recurring {
    YES,
    NO,
    AS_THE_TABLES_SAY
  }

  @Override
  public Reader reader() {
    return new NamedFaults(() -> new JobTablesReader(this), tables.whenMissing()).reader();
  }
}
