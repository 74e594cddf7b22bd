package dev.queueautoscale.drivers.jobtables.solidqueue;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.jobtables.JobTableDriver;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.keys.Section;
import java.util.List;

/** Solid Queue, for Rails. */
public final class SolidQueueDriver extends JobTableDriver {
  static final String NAME = "solid-queue";

  public SolidQueueDriver() {
    super(NAME, new SolidQueueWorkers(), RECURRING);
  }

  @Override
  protected JobTables tables(Section block, List<WorkerApp> apps) {
    return usualTables();
  }

  @Override
  protected JobTables usualTables() {
    return new SolidQueueTables();
  }
}
