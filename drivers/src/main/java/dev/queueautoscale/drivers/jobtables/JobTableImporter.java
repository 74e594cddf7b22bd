package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Importer;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.drivers.api.importing.Store;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Imports the workers of a library with job tables, each with the queues that it has today. */
public abstract class JobTableImporter implements Importer {
  private final JobTableWorkers workers;

  protected JobTableImporter(JobTableWorkers workers) {
    this.workers = workers;
  }

  /** Absent if the command is no worker of this library's. */
  protected abstract Optional<Arguments> arguments(List<String> words);

  /** Whether an app that names no worker uses the library. */
  protected abstract boolean isUsedBy(WorkerApp app);

  protected abstract Store store(WorkerApp app, Arguments arguments);

  /** Changes what works only while there is a single worker that never stops. */
  protected void fitForScaling(Arguments arguments, Consumer<String> note) {}

  @Override
  public final Optional<List<ImportedPool>> pools(Program program, ImportContext context) {
    return arguments(program.words()).map(arguments -> List.of(pool(program, arguments, context)));
  }

  @Override
  public final List<ImportedPool> usual(Program app, ImportContext context) {
    WorkerApp files = appOf(app, context);
    if (!isUsedBy(files)) {
      return List.of();
    }
    Program worker = app.withWords(workers.usualCommand(app.directory()));
    // Without a word on its environment, Rails would run a server's jobs in development.
    if (new RailsApp(files).isVisible()
        && context.variables(app).firstSet("RAILS_ENV", "RACK_ENV").isEmpty()) {
      worker = worker.withVariable("RAILS_ENV", "production");
    }
    return pools(worker, context).orElseThrow();
  }

  private ImportedPool pool(Program given, Arguments arguments, ImportContext context) {
    fitForScaling(arguments, text -> context.note(given.origin(), text));
    // A signal that is named is taken to be safe, which a supervisor's says nothing about.
    Program program =
        given.withWords(arguments.words()).withLaunch(given.launch().withoutStopSignal());
    WorkerApp app = appOf(program, context);
    List<String> queues = workers.queuesNamed(app).stream().map(ConfigText::literal).toList();
    return ImportedPool.of(
        program,
        store(app, arguments),
        queues.isEmpty() ? List.of(JobTableWorkers.ALL_QUEUES) : queues);
  }

  private static WorkerApp appOf(Program program, ImportContext context) {
    AppVariables variables = context.variables(program);
    Flags flags = Flags.of(program.words().stream().map(variables::peek).toList());
    return new WorkerApp(flags, program.directory(), variables.all());
  }
}
