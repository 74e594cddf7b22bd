package dev.queueautoscale.drivers.jobtables.goodjob;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.drivers.jobtables.JobTableImporter;
import dev.queueautoscale.drivers.jobtables.RailsApp;
import dev.queueautoscale.drivers.jobtables.RailsDatabase;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Imports {@code good_job start}. */
public final class GoodJobImporter extends JobTableImporter {
  public GoodJobImporter() {
    super(new GoodJobWorkers());
  }

  @Override
  protected Optional<Arguments> arguments(List<String> words) {
    return Arguments.after("good_job", words).filter(found -> !found.has("cleanup_preserved_jobs"));
  }

  @Override
  protected boolean isUsedBy(WorkerApp app) {
    return new RailsApp(app).usesGem("good_job");
  }

  @Override
  protected Store store(WorkerApp app, Arguments arguments) {
    return RailsDatabase.of(GoodJobDriver.NAME, new RailsApp(app), "good_job");
  }

  @Override
  protected void fitForScaling(Arguments arguments, Consumer<String> note) {
    boolean daemon = arguments.drop("--daemonize");
    if (!arguments.take("--pidfile", "--probe-port", "--idle-timeout").isEmpty() || daemon) {
      note.accept(
          "--daemonize, --pidfile, --probe-port and --idle-timeout are left out, since they suit only a single worker");
    }
    if (!arguments.take("--shutdown-timeout").isEmpty()) {
      arguments.add("--shutdown-timeout=-1");
      note.accept("--shutdown-timeout became -1, or a scale-down could abort a job");
    }
  }
}
