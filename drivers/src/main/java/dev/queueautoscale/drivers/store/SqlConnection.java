package dev.queueautoscale.drivers.store;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.DatabaseUrl;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSource;
import dev.queueautoscale.sql.source.TableSchema;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  /** The queues that have jobs, for {@code init}. Absent if the database has no such table. */
  public static Optional<Set<String>> detect(Database database, String table, QueueQuery query)
      throws IOException {
    try (java.sql.Connection open = database.open()) {
      if (new TableSchema(open, table).columns().isEmpty()) {
        return Optional.empty();
      }
    } catch (SQLException e) {
      throw new IOException(Text.plain(database.describe(e)), e);
    }
    try (QueueSource source = new SqlSource(database, query, InstantSource.system())) {
      DiscoveryResult found = source.discover(List.of("*"), Instant.now());
      if (found.failure().isPresent()) {
        throw new IOException(Text.plain(found.failure().get()));
      }
      return Optional.of(found.queues());
    }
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
