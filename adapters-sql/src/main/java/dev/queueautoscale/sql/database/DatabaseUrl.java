package dev.queueautoscale.sql.database;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which database a URL names. */
public final class DatabaseUrl {
  private static final Pattern SQLITE =
      Pattern.compile("(?i)(?:jdbc:)?sqlite3?:(?://)?(?<file>[^:?][^?]*)");

  private DatabaseUrl() {}

  /**
   * Fails with an {@link IllegalArgumentException} that quotes no part of the URL.
   *
   * @param files finds an SQLite file, or else nothing is returned
   * @param scratch where SQLite's library may be unpacked
   */
  public static Optional<Database> parse(
      String url, Optional<String> password, Function<String, Optional<Path>> files, Path scratch) {
    Matcher sqlite = SQLITE.matcher(url.strip());
    return sqlite.matches()
        ? files.apply(sqlite.group("file")).map(file -> new SqliteDatabase(file, scratch))
        : Optional.of(ServerDatabase.parse(url, password));
  }
}
