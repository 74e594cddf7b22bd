package dev.queueautoscale.drivers.jobtables.delayedjob;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.drivers.jobtables.JobTableImporter;
import dev.queueautoscale.drivers.jobtables.RailsApp;
import dev.queueautoscale.drivers.jobtables.RailsDatabase;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Imports {@code rake jobs:work} and {@code delayed_job}. */
public final class DelayedJobImporter extends JobTableImporter {
  public DelayedJobImporter() {
    super(new DelayedJobWorkers());
  }

  @Override
  protected Optional<Arguments> arguments(List<String> words) {
    return Arguments.after("jobs:work|delayed_job", words);
  }

  @Override
  protected boolean isUsedBy(WorkerApp app) {
    return new RailsApp(app).usesGem("delayed_job_active_record");
  }

  @Override
  protected Store store(WorkerApp app, Arguments arguments) {
    return RailsDatabase.of(DelayedJobDriver.NAME, new RailsApp(app), "delayed_job");
  }

  @Override
  protected void fitForScaling(Arguments arguments, Consumer<String> note) {
    if (arguments.program().endsWith("jobs:work")) {
      return;
    }
    boolean daemon = arguments.replace("start", "run") || arguments.replace("restart", "run");
    boolean monitored = arguments.drop("-m", "--monitor");
    if (!arguments.take("-n", "--number_of_workers", "--pool").isEmpty() || daemon || monitored) {
      note.accept(
          "it runs one worker in the foreground, without -n, --pool and --monitor; set workers.max to the size that you want");
    }
  }
}
