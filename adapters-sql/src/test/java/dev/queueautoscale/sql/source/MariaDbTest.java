package dev.queueautoscale.sql.source;

import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import org.junit.jupiter.api.AutoClose;

class MariaDbTest extends ServerContract {
  @AutoClose
  private static final LocalDatabase SERVER = new LocalDatabase(ServerDatabase.Dialect.MARIADB);

  @Override
  protected LocalDatabase server() {
    return SERVER;
  }

  @Override
  protected String timestampType() {
    return "DATETIME(3)";
  }
}
