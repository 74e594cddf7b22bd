package dev.queueautoscale.drivers.jobtables.delayedjob;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableDriver;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.util.List;

/** Delayed Job, for Ruby. */
public final class DelayedJobDriver extends JobTableDriver {
  static final String NAME = "delayed-job";

  private static final String USUAL_TABLE = "delayed_jobs";
  private static final Key<String> TABLE =
      Key.text("table", "The table of jobs.").withDefault(USUAL_TABLE);

  public DelayedJobDriver() {
    super(NAME, new DelayedJobWorkers(), TABLE);
  }

  @Override
  protected JobTables tables(Section block, List<WorkerApp> apps) {
    return new DelayedJobTables(block.get(TABLE));
  }

  @Override
  protected JobTables usualTables() {
    return new DelayedJobTables(USUAL_TABLE);
  }
}
