package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Importer;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.drivers.api.importing.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Imports Celery's command lines. */
public final class CeleryImporter implements Importer {
  private static final String DRIVER = "celery";
  private static final String BROKER_VARIABLE = "CELERY_BROKER_URL";

  private final Map<Path, CeleryProject> projects = new HashMap<>();

  @Override
  public List<ImportedPool> usual(Program app, ImportContext context) {
    CeleryProject project = project(app);
    if (project.module().isEmpty()) {
      return List.of();
    }
    Program worker = app.withWords(new CeleryWorkers(Broker.REDIS).usualCommand(app.directory()));
    return onItsBroker(worker, Optional.empty(), List.of(project.defaultQueue()), context)
        .andAnyOther();
  }

  @Override
  public Optional<List<ImportedPool>> pools(Program program, ImportContext context) {
    return Arguments.after("celery", program.words())
        .filter(arguments -> arguments.has("worker") && !arguments.has("multi"))
        .map(arguments -> List.of(pool(program, arguments, context)));
  }

  private CeleryProject project(Program program) {
    return projects.computeIfAbsent(program.directory(), CeleryProject::new);
  }

  private ImportedPool pool(Program given, Arguments arguments, ImportContext context) {
    List<String> queues = new ArrayList<>();
    for (String option : arguments.take("-Q", "--queues")) {
      queues.addAll(context.variables(given).items(option, ","));
    }
    fitForScaling(arguments, text -> context.note(given.origin(), text));
    if (arguments.words().stream().noneMatch(word -> word.matches("(?s)-c.*|--concurrency.*"))) {
      project(given).concurrency().ifPresent(slots -> arguments.add("--concurrency=" + slots));
    }
    boolean unknown = queues.isEmpty() && !project(given).hasOneQueue();
    if (queues.isEmpty()) {
      queues.add(project(given).defaultQueue());
    }
    if (unknown) {
      context.note(
          given.origin(),
          "without -Q it takes every queue in the app's settings, but only '%s' is watched, so one worker is kept. List them all, and lower min"
              .formatted(queues.get(0)));
    } else {
      arguments.add("-Q", Placeholder.QUEUE);
    }
    Map<String, String> environment = new LinkedHashMap<>(given.environment());
    if (environment.remove("REMAP_SIGTERM") != null) {
      context.note(given.origin(), "REMAP_SIGTERM is left out, since it drops running tasks");
    }
    Program program = given.withWords(arguments.words()).withEnvironment(environment);
    ImportedPool pool = onItsBroker(program, arguments.value("-b", "--broker"), queues, context);
    return unknown ? pool.keepingOneWorker() : pool;
  }

  /** Changes what works only while there is a single worker that never stops. */
  private static void fitForScaling(Arguments arguments, Consumer<String> note) {
    boolean combined = arguments.replace("-EB", "-E") || arguments.replace("-BE", "-E");
    if (arguments.drop("-B", "--beat") || combined) {
      note.accept(
          "--beat is left out, or periodic tasks would fire once for each worker; run celery beat by itself");
    }
    boolean detached = arguments.drop("-D", "--detach");
    if (!arguments.take("--pidfile").isEmpty() || detached) {
      note.accept("--detach and --pidfile are left out: workers are our children");
    }
    if (arguments.drop("--purge", "--discard")) {
      note.accept("--purge is left out, or each new worker would empty the queue");
    }
    if (!arguments.take("-S", "--statedb").isEmpty()) {
      note.accept("--statedb is left out, since workers can't share the file");
    }
    for (String range : arguments.take("--autoscale")) {
      arguments.take("-c", "--concurrency");
      arguments.add("--concurrency=" + range.replaceFirst(",[^}]*$|,\\$\\{.*", ""));
      note.accept("--autoscale became --concurrency, with its maximum");
    }
  }

  /** The option overrules the variable, and that the settings of the app. */
  private ImportedPool onItsBroker(
      Program program, Optional<String> option, List<String> queues, ImportContext context) {
    AppVariables variables = context.variables(program);
    Consumer<String> note = text -> context.note(program.origin(), text);
    if (option.isEmpty() && variables.get(BROKER_VARIABLE).isPresent()) {
      String url = ConfigText.Reference.to(BROKER_VARIABLE);
      return ImportedPool.of(
          program.withVariable(BROKER_VARIABLE, url),
          project(program).configured(Store.at(DRIVER, url), variables, note),
          queues);
    }
    String name = variables.firstSet("BROKER_URL").orElse("REDIS_URL");
    Store store =
        option
            .map(url -> Store.at(DRIVER, url))
            .or(() -> project(program).broker(DRIVER, variables))
            .orElse(Store.assumed(DRIVER, "${" + name + ":-redis://localhost:6379}"));
    return ImportedPool.of(program, project(program).configured(store, variables, note), queues);
  }
}
