package dev.queueautoscale.drivers.api.importing;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds one framework's workers in what an app already runs, for {@code init}. */
public interface Importer {
  /** The pools that would replace a program. Absent if it is no worker of this framework's. */
  Optional<List<ImportedPool>> pools(Program program, ImportContext context);

  /**
   * The pools for an app whose workers no file describes; none if it doesn't use this framework.
   *
   * @param app has the directory and the user, and no command yet
   */
  default List<ImportedPool> usual(Program app, ImportContext context) {
    return List.of();
  }

  /** Where an app keeps the framework's own description of its workers. */
  default List<String> files() {
    return List.of();
  }

  /** The pools in such a file. Absent if the file is of another kind. */
  default Optional<List<ImportedPool>> read(Path file, Program app, ImportContext context) {
    return Optional.empty();
  }
}
