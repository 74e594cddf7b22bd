package dev.queueautoscale.bootstrap.cli;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.formats.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks where a report will go, before the work that it reports on. */
final class OutputFile {
  private OutputFile() {}

  static void requireWritable(Path report) {
    Path written =
        Files.exists(report) ? report : requireNonNull(report.toAbsolutePath().getParent());
    if (Files.isDirectory(report) || !Files.isWritable(written)) {
      throw new BadInputException(
          "can't write the report " + report + "; name a file in a directory that exists");
    }
  }

  static boolean same(Path report, @Nullable Path other) throws IOException {
    if (other == null) {
      return false;
    }
    return (Files.exists(report) && Files.exists(other))
        ? Files.isSameFile(report, other)
        : report.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }
}
