package dev.queueautoscale.sql.source;

import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import org.junit.jupiter.api.AutoClose;

class PostgresTest extends ServerContract {
  @AutoClose
  private static final LocalDatabase SERVER = new LocalDatabase(ServerDatabase.Dialect.POSTGRESQL);

  @Override
  protected LocalDatabase server() {
    return SERVER;
  }

  @Override
  protected String timestampType() {
    return "TIMESTAMP";
  }
}
