package dev.queueautoscale.drivers.store;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.DatabaseUrl;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSource;
import java.net.URL;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;

/**
 * Queues in a database, and the keys that say where that is.
 *
 * @param detail what people are shown after the database's address
 */
public record SqlConnection(Database database, QueueQuery query, String detail, boolean listsQueues)
    implements Connection {
  public static final Key<String> URL =
      Key.text("url", "The database.").required("postgres://app@localhost/shop");
  public static final Key<String> PASSWORD = RedisKeys.PASSWORD;

  public static Optional<Database> database(Section block, DriverContext context) {
    Optional<String> password = block.find(PASSWORD);
    Function<String, Optional<Path>> files = block.value(URL)::resolve;
    Optional<Database> database =
        block
            .find(URL.map(url -> DatabaseUrl.parse(url, password, files, context.scratch())))
            .flatMap(parsed -> parsed);
    database.ifPresent(found -> found.secrets().forEach(block::hide));
    return database;
  }

  @Override
  public String location() {
    return database.toString();
  }

  @Override
  public QueueSource open() {
    return new SqlSource(database, query, InstantSource.system());
  }

  @Override
  public String description() {
    return database + ", " + detail;
  }
}
