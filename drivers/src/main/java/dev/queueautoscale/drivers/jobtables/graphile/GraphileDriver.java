package dev.queueautoscale.drivers.jobtables.graphile;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableDriver;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.util.List;
import java.util.Optional;

/** Graphile Worker, for Node.js. */
public final class GraphileDriver extends JobTableDriver {
  private static final String USUAL_SCHEMA = "graphile_worker";
  private static final Key<String> SCHEMA =
      Key.text(
          "schema", "Graphile Worker's schema. Default: from the command, or graphile_worker.");

  public GraphileDriver() {
    super(GraphileWorkers.PROGRAM, new GraphileWorkers(), SCHEMA, RECURRING);
  }

  @Override
  protected JobTables tables(Section block, List<WorkerApp> apps) {
    return new GraphileTables(
        block
            .find(SCHEMA)
            .or(() -> apps.stream().flatMap(app -> schemaOf(app).stream()).findFirst())
            .orElse(USUAL_SCHEMA));
  }

  private static Optional<String> schemaOf(WorkerApp app) {
    return app.flags()
        .value("-s", "--schema")
        .filter(any -> app.flags().runs(GraphileWorkers.PROGRAM))
        .or(() -> Optional.ofNullable(app.environment().get("GRAPHILE_WORKER_SCHEMA")));
  }

  @Override
  protected JobTables usualTables() {
    return new GraphileTables(USUAL_SCHEMA);
  }

  @Override
  protected boolean needsPostgres() {
    return true;
  }
}
