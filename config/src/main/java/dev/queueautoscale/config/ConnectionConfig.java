package dev.queueautoscale.config;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.command.CommandSource;
import dev.queueautoscale.drivers.laravel.database.LaravelTables;
import dev.queueautoscale.drivers.redislist.ListLayout;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.host.launch.HostProgramRunner;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.RedisSource;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.source.JobTable;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSource;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

/** Where a connection's queues are. Its text form holds no secret. */
public sealed interface ConnectionConfig {
  Driver driver();

  /** The same on every host that reads the same jobs. */
  String location();

  /** A new source, which connects when it is first used. */
  QueueSource open();

  /**
   * Queues in Redis.
   *
   * @param prefixes those that its keys may have
   */
  record Redis(Driver driver, RedisEndpoint endpoint, QueueLayout layout, List<String> prefixes)
      implements ConnectionConfig {
    @Override
    public String location() {
      return endpoint.location() + String.join(",", prefixes);
    }

    @Override
    public QueueSource open() {
      return new RedisSource(endpoint, layout, InstantSource.system());
    }

    @Override
    public String toString() {
      return endpoint
          + (layout instanceof ListLayout list ? ", popped from the " + Names.of(list.head()) : "")
          + (prefixes.equals(List.of("")) ? "" : ", prefix " + String.join(" or ", prefixes));
    }
  }

  /** A table or query in a database. */
  record Sql(Driver driver, Database database, QueueQuery query) implements ConnectionConfig {
    @Override
    public String location() {
      return database.toString();
    }

    @Override
    public QueueSource open() {
      return new SqlSource(database, query, InstantSource.system());
    }

    @Override
    public String toString() {
      QueueQuery jobs = query instanceof LaravelTables laravel ? laravel.jobs() : query;
      return database
          + (jobs instanceof JobTable table ? ", table " + table.name() : ", by its query");
    }
  }

  /** A program that prints what it sees. */
  record Program(CommandTemplate observe) implements ConnectionConfig {
    /** A read that takes longer counts as blind anyway. */
    private static final Duration TIMEOUT = ofSeconds(4);

    @Override
    public Driver driver() {
      return Driver.COMMAND;
    }

    @Override
    public String location() {
      return toString();
    }

    @Override
    public QueueSource open() {
      return new CommandSource(
          new HostProgramRunner(), queue -> observe.forQueues(List.of(queue)), TIMEOUT);
    }

    @Override
    public String toString() {
      return observe.toString();
    }
  }
}
