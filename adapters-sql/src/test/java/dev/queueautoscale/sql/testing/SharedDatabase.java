package dev.queueautoscale.sql.testing;

import dev.queueautoscale.sql.database.ServerDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One server of each kind for all the tests of a run that only need tables. */
public final class SharedDatabase {
  private static final Map<ServerDatabase.Dialect, LocalDatabase> SERVERS = new HashMap<>();

  private static final String DROP_SCHEMAS =
      """
      DO $$ DECLARE name text; BEGIN
        FOR name IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_)' LOOP
          EXECUTE format('DROP SCHEMA %I CASCADE', name);
        END LOOP;
        CREATE SCHEMA public;
      END $$""";

  private SharedDatabase() {}

  public static synchronized ServerDatabase emptied(ServerDatabase.Dialect dialect)
      throws SQLException {
    LocalDatabase server = SERVERS.computeIfAbsent(dialect, SharedDatabase::start);
    try (java.sql.Connection connection = server.connect();
        Statement sql = connection.createStatement()) {
      if (dialect == ServerDatabase.Dialect.POSTGRESQL) {
        sql.execute(DROP_SCHEMAS);
      } else {
        sql.execute("DROP DATABASE shop");
        sql.execute("CREATE DATABASE shop CHARACTER SET utf8mb4");
      }
    }
    return ServerDatabase.parse(server.url(), Optional.empty());
  }

  private static LocalDatabase start(ServerDatabase.Dialect dialect) {
    LocalDatabase server = new LocalDatabase(dialect);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  try {
                    server.close();
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                }));
    return server;
  }
}
