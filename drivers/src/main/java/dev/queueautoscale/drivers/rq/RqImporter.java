package dev.queueautoscale.drivers.rq;

import dev.queueautoscale.drivers.api.Placeholder;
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

/** Imports the command lines of RQ, and of the Django and Flask commands that wrap it. */
public final class RqImporter implements Importer {
  private static final String DRIVER = "rq";
  private static final String URL_VARIABLE = "RQ_REDIS_URL";
  private static final String FLAGS =
      "-[bqsd]|--(burst|verbose|quiet|with-scheduler|disable-[\\w-]+|no-color|force-color|skip-checks|traceback)";

  @Override
  public Optional<List<ImportedPool>> pools(Program program, ImportContext context) {
    List<String> words = program.words();
    return Arguments.after("rqworker(-pool)?", words)
        .or(
            () ->
                Arguments.after("rq(\\.cli)?", words)
                    .flatMap(any -> Arguments.after("worker(-pool)?", words)))
        .map(arguments -> List.of(pool(program, arguments, context)));
  }

  private static ImportedPool pool(Program given, Arguments arguments, ImportContext context) {
    AppVariables variables = context.variables(given);
    boolean wrapped =
        arguments.head().stream()
            .anyMatch(word -> word.matches(".*(manage\\.py|django-admin|flask)"));
    // To Django, -v takes a level.
    List<String> queues = arguments.takeOperands(wrapped ? FLAGS : FLAGS + "|-v");
    fitForScaling(arguments, text -> context.note(given.origin(), text));
    boolean configured =
        arguments.value("-c", "--config").isPresent() || variables.get("RQ_CONFIG").isPresent();
    boolean unknown = queues.isEmpty() && (wrapped || configured);
    if (unknown) {
      context.note(
          given.origin(),
          "its queues are in the app's settings, but only 'default' is watched, so one worker is kept. List them all, and lower min");
    } else {
      arguments.add(Placeholder.QUEUE);
    }
    Program program = given.withWords(arguments.words());
    Optional<String> url = arguments.value("-u", "--url");
    if (url.isEmpty() && variables.get(URL_VARIABLE).isPresent()) {
      url = Optional.of(ConfigText.Reference.to(URL_VARIABLE));
      program = program.withVariable(URL_VARIABLE, url.get());
    }
    Store store =
        url.map(text -> Store.at(DRIVER, text))
            .orElse(
                wrapped || configured
                    ? Store.assumed(DRIVER, "${REDIS_URL:-redis://localhost:6379}")
                    : Store.at(DRIVER, "redis://localhost:6379"));
    // An unset variable must not pass for an empty name.
    queues.forEach(variables::value);
    ImportedPool pool =
        ImportedPool.of(program, store, queues.isEmpty() ? List.of("default") : queues);
    return unknown ? pool.keepingOneWorker() : pool;
  }

  private static void fitForScaling(Arguments arguments, Consumer<String> note) {
    if (arguments.drop("-b", "--burst")) {
      note.accept("--burst is left out: idle workers are stopped by scaling");
    }
    if (!arguments.take("--pid").isEmpty()) {
      note.accept("--pid is left out, since workers can't share the file");
    }
    // To a pool, -n is its size.
    if (!arguments.program().endsWith("-pool") && !arguments.take("-n", "--name").isEmpty()) {
      note.accept("--name is left out, since RQ refuses a name that is or was lately in use");
    }
  }
}
