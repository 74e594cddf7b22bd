package dev.queueautoscale.bootstrap.config;

import dev.queueautoscale.bootstrap.input.Names;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.list.Head;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.source.QueueQuery;

/** Where a connection's queues are. Its text form holds no secret. */
public sealed interface ConnectionConfig {
  /** The values of {@code driver}. */
  enum Driver {
    REDIS_LIST,
    SQL
  }

  Driver driver();

  /** The same on every host that reads the same jobs. */
  String location();

  /** Plain lists in Redis. */
  record RedisList(RedisEndpoint endpoint, Head head) implements ConnectionConfig {
    @Override
    public Driver driver() {
      return Driver.REDIS_LIST;
    }

    @Override
    public String location() {
      return endpoint.location();
    }

    @Override
    public String toString() {
      return endpoint + ", popped from the " + Names.of(head);
    }
  }

  /** A table or query in a database. */
  record Sql(Database database, QueueQuery query) implements ConnectionConfig {
    @Override
    public Driver driver() {
      return Driver.SQL;
    }

    @Override
    public String location() {
      return database.toString();
    }

    @Override
    public String toString() {
      return database
          + (query instanceof QueueQuery.Table table
              ? ", table " + table.name()
              : ", by its query");
    }
  }
}
