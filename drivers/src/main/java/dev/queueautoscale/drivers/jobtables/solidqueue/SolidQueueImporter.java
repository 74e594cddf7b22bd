package dev.queueautoscale.drivers.jobtables.solidqueue;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.drivers.jobtables.JobTableImporter;
import dev.queueautoscale.drivers.jobtables.RailsApp;
import dev.queueautoscale.drivers.jobtables.RailsDatabase;
import java.util.List;
import java.util.Optional;

/** Imports {@code bin/jobs} and {@code rake solid_queue:start}. */
public final class SolidQueueImporter extends JobTableImporter {
  public SolidQueueImporter() {
    super(new SolidQueueWorkers());
  }

  @Override
  protected Optional<Arguments> arguments(List<String> words) {
    return Arguments.after("bin/jobs|solid_queue:start", words);
  }

  @Override
  protected boolean isUsedBy(WorkerApp app) {
    RailsApp rails = new RailsApp(app);
    // Every new app has the gem, whichever it goes on to use.
    return rails.usesGem("solid_queue") && !rails.usesGem("(good|delayed)_job");
  }

  @Override
  protected Store store(WorkerApp app, Arguments arguments) {
    return RailsDatabase.of(SolidQueueDriver.NAME, new RailsApp(app), "queue");
  }
}
