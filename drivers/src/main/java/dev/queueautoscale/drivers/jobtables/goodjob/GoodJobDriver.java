package dev.queueautoscale.drivers.jobtables.goodjob;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableDriver;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.keys.Section;
import java.util.List;

/** GoodJob, for Rails. */
public final class GoodJobDriver extends JobTableDriver {
  static final String NAME = "good-job";

  public GoodJobDriver() {
    super(NAME, new GoodJobWorkers(), RECURRING);
  }

  @Override
  protected JobTables tables(Section block, List<WorkerApp> apps) {
    return new GoodJobTables(
        apps.stream().anyMatch(app -> GoodJobWorkers.mayEnable("enable_pauses", app)));
  }

  @Override
  protected JobTables usualTables() {
    return new GoodJobTables(false);
  }

  @Override
  protected boolean needsPostgres() {
    return true;
  }
}
