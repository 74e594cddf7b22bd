package dev.queueautoscale.sql.database;

import dev.queueautoscale.domain.time.Seconds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;

/**
 * An SQLite file.
 *
 * @param scratch where the driver's library may be unpacked
 */
public record SqliteDatabase(Path file, Path scratch) implements Database {
  private static final int BUSY_TIMEOUT_MS = 2000;

  private static final int STEPS_PER_TIMEOUT_CHECK = 100_000;

  @Override
  public Connection open() throws SQLException {
    if (!Files.isRegularFile(file)) {
      throw new SQLException("there is no such file");
    }
    SqliteLibrary.load(scratch);
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(BUSY_TIMEOUT_MS);
    Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    long openedAt = System.nanoTime();
    // The driver's own query timeout covers only the wait for a lock.
    ProgressHandler.setHandler(
        connection,
        STEPS_PER_TIMEOUT_CHECK,
        new ProgressHandler() {
          @Override
          protected int progress() {
            return System.nanoTime() - openedAt > TIMEOUT.toNanos() ? 1 : 0;
          }
        });
    return connection;
  }

  /**
   * SQLite has no time type. Apps store ISO text, Julian days, or seconds down to nanoseconds,
   * which differ in size.
   */
  @Override
  public TimeColumn timeColumn(Connection connection, String table, String column) {
    String seconds =
        """
    (CASE WHEN %1$s GLOB '*-*-*' THEN unixepoch(%1$s, 'subsec')
      WHEN %1$s + 0 > 1e17 THEN %1$s / 1e9 WHEN %1$s + 0 > 1e14 THEN %1$s / 1e6
      WHEN %1$s + 0 > 1e11 THEN %1$s / 1e3 WHEN %1$s + 0 > 1e8 THEN %1$s + 0
      WHEN %1$s + 0 BETWEEN 2440588 AND 3e6 THEN unixepoch(%1$s + 0, 'subsec') END)"""
            .formatted(quote(column));
    return new TimeColumn(
        seconds, at -> "coalesce(%s, 0) <= %s".formatted(seconds, Seconds.unixText(at)));
  }

  @Override
  public String untyped(String column) {
    return "nullif(" + quote(column) + ", 0)";
  }

  @Override
  public void begin(Connection connection) {}

  /**
   * A new connection for each session holds no lock, and never reads a file that has been replaced.
   */
  @Override
  public boolean end(Connection connection) {
    return false;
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
