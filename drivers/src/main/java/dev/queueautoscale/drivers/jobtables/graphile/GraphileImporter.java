package dev.queueautoscale.drivers.jobtables.graphile;

import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.importing.Arguments;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.Store;
import dev.queueautoscale.drivers.jobtables.JobTableImporter;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Imports the {@code graphile-worker} command. */
public final class GraphileImporter extends JobTableImporter {
  private static final String URL_VARIABLE = "DATABASE_URL";

  public GraphileImporter() {
    super(new GraphileWorkers());
  }

  @Override
  protected Optional<Arguments> arguments(List<String> words) {
    return Arguments.after(GraphileWorkers.PROGRAM, words)
        .filter(found -> !found.has("--schema-only"));
  }

  /** Without that directory, the tasks are in a script of the app's. */
  @Override
  protected boolean isUsedBy(WorkerApp app) {
    return Files.isDirectory(app.directory().resolve("tasks"))
        && WorkerApp.text(app.directory().resolve("package.json"))
            .orElse("")
            .contains('"' + GraphileWorkers.PROGRAM + '"');
  }

  @Override
  protected Store store(WorkerApp app, Arguments arguments) {
    Optional<String> given = arguments.value("-c", "--connection");
    Store store =
        Store.at(GraphileWorkers.PROGRAM, given.orElse(ConfigText.Reference.to(URL_VARIABLE)));
    return given.isPresent() || app.environment().containsKey(URL_VARIABLE)
        ? store
        : store.doubting("nothing says where its database is, so url is a guess");
  }

  @Override
  protected void fitForScaling(Arguments arguments, Consumer<String> note) {
    if (arguments.drop("--once")) {
      note.accept("--once is left out: idle workers are stopped by scaling");
    }
  }
}
