package dev.queueautoscale.sql.database;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;

/**
 * An SQLite file.
 *
 * @param scratch where the driver's library may be unpacked
 */
public record SqliteDatabase(Path file, Path scratch) implements Database {
  private static final int BUSY_TIMEOUT_MS = 2000;

  @Override
  public Connection open() throws SQLException {
    if (!Files.isRegularFile(file)) {
      throw new SQLException("there is no such file");
    }
    SqliteLibrary.load(scratch);
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(BUSY_TIMEOUT_MS);
    return config.createConnection("jdbc:sqlite:" + file.toUri());
  }

  /**
   * SQLite has no time type: apps store ISO text, seconds or milliseconds. 1e11 s is the year 5138.
   */
  @Override
  public String unixSeconds(String column) {
    return "(CASE WHEN %1$s GLOB '*-*-*' THEN unixepoch(%1$s, 'subsec') WHEN %1$s + 0 > 1e11 THEN %1$s / 1000.0 ELSE nullif(%1$s + 0, 0) END)"
        .formatted(column);
  }

  /** Backticks, because SQLite reads a double-quoted name that it doesn't know as a string. */
  @Override
  public String quote(String identifier) {
    return "`" + identifier.replace("`", "``") + "`";
  }

  @Override
  public String toString() {
    return "sqlite:" + file;
  }
}
