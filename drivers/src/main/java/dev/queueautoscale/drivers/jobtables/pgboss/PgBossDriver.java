package dev.queueautoscale.drivers.jobtables.pgboss;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableDriver;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.util.List;
import java.util.Locale;

/** pg-boss, for Node.js. */
public final class PgBossDriver extends JobTableDriver {
  private static final String USUAL_SCHEMA = "pgboss";
  private static final Key<String> SCHEMA =
      Key.text("schema", "pg-boss's option of that name.").withDefault(USUAL_SCHEMA);

  public PgBossDriver() {
    super("pg-boss", new PgBossWorkers(), SCHEMA, RECURRING);
  }

  /** It doesn't quote the name, so PostgreSQL has folded that. */
  @Override
  protected JobTables tables(Section block, List<WorkerApp> apps) {
    return new PgBossTables(block.get(SCHEMA).toLowerCase(Locale.ROOT));
  }

  @Override
  protected JobTables usualTables() {
    return new PgBossTables(USUAL_SCHEMA);
  }

  @Override
  protected boolean needsPostgres() {
    return true;
  }
}
