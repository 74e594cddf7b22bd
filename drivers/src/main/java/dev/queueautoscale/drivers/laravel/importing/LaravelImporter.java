package dev.queueautoscale.drivers.laravel.importing;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Importer;
import dev.queueautoscale.drivers.api.importing.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Imports Laravel's {@code queue:work}, and Horizon's supervisors. */
public final class LaravelImporter implements Importer {
  private static final String HORIZON_FILE = "config/horizon.php";
  private static final String FLAGS =
      "-[qnv]|--(daemon|force|once|stop-when-empty|json|quiet|silent|verbose|ansi|no-\\w+)";

  /** By directory and variables, since many programs may belong to one app. */
  private final Map<List<?>, LaravelConfig> configs = new HashMap<>();

  @Override
  public List<String> files() {
    return List.of(HORIZON_FILE);
  }

  @Override
  public Optional<List<ImportedPool>> read(Path file, Program app, ImportContext context) {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".php")) {
      return Optional.empty();
    }
    Program artisan = app.withWords(List.of("php", "artisan"));
    return Optional.of(
        new Horizon(file, artisan, app.directory(), context).pools(Optional.empty()));
  }

  @Override
  public List<ImportedPool> usual(Program app, ImportContext context) {
    if (!Files.isRegularFile(app.directory().resolve("artisan"))) {
      return List.of();
    }
    Program worker = app.withWords(List.of("php", "artisan", "queue:work", "--sleep=1"));
    return pools(worker, context).orElseThrow().stream()
        .flatMap(pool -> pool.andAnyOther().stream())
        .toList();
  }

  @Override
  public Optional<List<ImportedPool>> pools(Program given, ImportContext context) {
    Optional<Arguments> found = Arguments.after("artisan(\\.php)?", given.words());
    if (found.isEmpty()
        || Stream.of("horizon", "queue:work", "queue:listen").noneMatch(found.get()::has)) {
      return Optional.empty();
    }
    Arguments arguments = found.get();
    String script = context.variables(given).value(arguments.program());
    Path root = requireNonNull(given.directory().resolve(script).normalize().getParent());
    // The driver looks for the app's .env in the workers' directory.
    Program program = script.startsWith("/") ? given.withDirectory(root) : given;
    for (String stage : arguments.value("--env").stream().toList()) {
      program = program.withVariable("APP_ENV", stage);
    }
    if (!arguments.has("horizon")) {
      return Optional.of(worker(program, root, arguments, context));
    }
    Horizon horizon =
        new Horizon(root.resolve(HORIZON_FILE), program.withWords(arguments.head()), root, context);
    context.note(
        program.origin(), "its supervisors are imported from " + root.resolve(HORIZON_FILE));
    return Optional.of(horizon.pools(arguments.value("--environment")));
  }

  private List<ImportedPool> worker(
      Program program, Path root, Arguments arguments, ImportContext context) {
    boolean listens = arguments.replace("queue:listen", "queue:work");
    if (arguments.drop("--once") || listens) {
      arguments.add("--max-jobs=1");
      context.note(
          program.origin(),
          "queue:listen and --once die in mid-job when stopped, so it became queue:work --max-jobs=1");
    }
    if (arguments.drop("--stop-when-empty")) {
      context.note(
          program.origin(), "--stop-when-empty is left out: idle workers are stopped by scaling");
    }
    AppVariables variables = context.variables(program);
    Optional<String> listed = arguments.take("--queue").stream().reduce((first, last) -> last);
    arguments.add("--queue=" + Placeholder.QUEUE);
    LaravelConfig config =
        configs.computeIfAbsent(
            List.of(root, program.environment()),
            key -> LaravelConfig.of(program, root, Optional.empty(), context));
    Optional<String> name =
        Arguments.after("queue:work", arguments.words()).orElseThrow().takeOperands(FLAGS).stream()
            .findFirst();
    QueueConnection connection = new QueueConnection(config, name.map(variables::value), variables);
    List<String> queues =
        listed
            .map(text -> variables.items(text, ","))
            .filter(not(List::isEmpty))
            .orElseGet(connection::queues);
    return connection.store(text -> context.note(program.origin(), text)).stream()
        .map(store -> ImportedPool.of(program.withWords(arguments.words()), store, queues))
        .toList();
  }
}
