package dev.queueautoscale.sql.database;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;

/** Loads SQLite's native code, which its driver has to unpack into a file first. */
public final class SqliteLibrary {
  private static boolean loaded;

  private SqliteLibrary() {}

  /**
   * Unpacks under {@code scratch} because the system's temporary directory may forbid execution,
   * and removes the file at once so that not even SIGKILL leaves it behind.
   */
  public static synchronized void load(Path scratch) throws SQLException {
    if (loaded) {
      return;
    }
    try {
      File directory = Files.createTempDirectory(scratch, "sqlite").toFile();
      System.setProperty("org.sqlite.tmpdir", directory.getPath());
      try {
        loaded = SQLiteJDBCLoader.initialize();
      } finally {
        Stream.of(Objects.requireNonNullElse(directory.listFiles(), new File[0]))
            .forEach(File::delete);
        directory.delete();
      }
    } catch (Exception | UnsatisfiedLinkError e) {
      throw new SQLException(
          "SQLite's library could not be loaded from " + scratch + ": " + e.getMessage(), e);
    }
  }
}
