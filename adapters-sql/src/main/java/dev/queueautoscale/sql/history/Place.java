package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.HistoryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;

/** The history's file in a state directory. */
record Place(Path directory) {
  private static final long MEGABYTE = 1_000_000;
  private static final long MOST_RESERVED = 1000 * MEGABYTE;

  Path file() {
    return directory.resolve("history.db");
  }

  /** Changes when the file is deleted or replaced under an open connection. */
  Optional<Object> identity() {
    try {
      Object key = Files.readAttributes(file(), BasicFileAttributes.class).fileKey();
      return Optional.of(key == null ? file() : key);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The workers' records and output, on the same disk, matter more than history. */
  static void requireRoom(Path file, long freeBytes, long totalBytes) {
    long reserved = Math.min(MOST_RESERVED, totalBytes / 10);
    if (freeBytes < reserved) {
      throw new HistoryException(
          "no history is written to %s while its disk has less than %s MB free"
              .formatted(file, reserved / MEGABYTE));
    }
  }

  /** Only the latest spoilt file is kept. Returns where. */
  Path setAside() {
    Path aside = directory.resolve("history.db.damaged");
    try {
      if (Files.isDirectory(file())) {
        aside = Files.createTempDirectory(directory, "history.db.damaged-");
      }
      Files.move(file(), aside, StandardCopyOption.REPLACE_EXISTING);
      removeLogs();
      return aside;
    } catch (IOException e) {
      throw new HistoryException(file() + " is damaged, and can't be moved aside; delete it");
    }
  }

  /** Those of a file that is gone would be taken for a new one's. */
  void removeLogs() throws IOException {
    for (String suffix : List.of("-wal", "-shm")) {
      Files.deleteIfExists(Path.of(file() + suffix));
    }
  }
}
