package dev.queueautoscale.drivers.api;

import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.sql.database.Database;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One value of a connection's {@code driver} key: where the jobs are stored, and whose workers take
 * them. A plugin binds it into Guice's {@code Set<Driver>}. Every driver is built for every config,
 * so a client library must stay unloaded until a connection needs it.
 */
public interface Driver {
  /** In lower case, with dashes. */
  String name();

  /** The keys that a connection may have, beside those that every connection has. */
  List<Key<?>> keys();

  /** Reads a connection's keys, without connecting. Finds nothing only after noting a problem. */
  Optional<Connection> connection(Section block, DriverContext context);

  default WorkerType workers() {
    return WorkerType.PLAIN;
  }

  /** Where they behave differently on each kind of store that a connection's keys can name. */
  default WorkerType workers(Section connection) {
    return workers();
  }

  /** Whether every queue that a connection can list is its app's, and so may be scaled unlisted. */
  default boolean ownsItsQueues(Section connection) {
    return workers().isFramework();
  }

  /** Reports this driver's queues in a Redis, for {@code init} and {@code check}. */
  default void detect(RedisScan scan) throws RedisFailure {}

  /**
   * This driver's queues in a database, for {@code init}. Absent if it does not look in databases.
   */
  default Optional<Set<String>> detect(Database database) throws IOException {
    return Optional.empty();
  }

  static List<Driver> frameworksFirst(Collection<Driver> drivers) {
    return drivers.stream()
        .sorted(Comparator.comparing(driver -> !driver.workers().isFramework()))
        .toList();
  }
}
