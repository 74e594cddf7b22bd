package dev.queueautoscale.sql.history;

import java.sql.SQLException;
import java.util.List;

/** The file's tables. A change to them needs a new {@link #VERSION} and a migration. */
final class Schema {
  static final int VERSION = 1;

  private static final List<String> TABLES =
      List.of(
          "CREATE TABLE extent (first_ms INTEGER NOT NULL, last_ms INTEGER NOT NULL)",
          "CREATE TABLE tiers (step INTEGER PRIMARY KEY, kept_from INTEGER NOT NULL, whole_until INTEGER NOT NULL)",
          """
          CREATE TABLE subjects (id INTEGER PRIMARY KEY AUTOINCREMENT, workload TEXT NOT NULL, queue TEXT NOT NULL,
            sla_seconds REAL NOT NULL, sla_percentile INTEGER NOT NULL, seen_ms INTEGER NOT NULL,
            since_ms INTEGER, mark BLOB, UNIQUE (workload, queue))""",
          """
          CREATE TABLE events (id INTEGER PRIMARY KEY, workload TEXT NOT NULL, kind TEXT NOT NULL,
            start_ms INTEGER NOT NULL, end_ms INTEGER NOT NULL, ongoing INTEGER NOT NULL, text TEXT NOT NULL,
            UNIQUE (workload, kind, start_ms))""",
          "CREATE INDEX ongoing_events ON events (ongoing) WHERE ongoing",
          """
          CREATE TABLE decisions (id INTEGER PRIMARY KEY, workload TEXT NOT NULL, start_ms INTEGER NOT NULL,
            workers_from INTEGER NOT NULL, workers_to INTEGER NOT NULL, text TEXT NOT NULL,
            UNIQUE (workload, start_ms))""");

  private Schema() {}

  /** Zero for an empty file. */
  static long versionOf(Session session) throws SQLException {
    return session.number("PRAGMA user_version").orElse(0L);
  }

  static void create(Session session) throws SQLException {
    session.run("BEGIN");
    for (String table : TABLES) {
      session.run(table);
    }
    for (Tier tier : Tier.ALL) {
      // By time first, so that a sample of a thousand queues is written to a few pages.
      session.run(
          "CREATE TABLE "
              + tier.table()
              + " (at INTEGER, subject INTEGER, slice BLOB NOT NULL, PRIMARY KEY (at, subject)) WITHOUT ROWID");
      session.run("INSERT INTO tiers VALUES (?, 0, 0)", tier.step());
    }
    session.run("PRAGMA user_version = " + VERSION);
    session.run("COMMIT");
  }
}
