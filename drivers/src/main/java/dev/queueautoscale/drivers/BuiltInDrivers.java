package dev.queueautoscale.drivers;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.drivers.api.DotEnv;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.importing.Importer;
import dev.queueautoscale.drivers.bullmq.BullMqDriver;
import dev.queueautoscale.drivers.celery.CeleryDriver;
import dev.queueautoscale.drivers.celery.CeleryImporter;
import dev.queueautoscale.drivers.command.CommandDriver;
import dev.queueautoscale.drivers.jobtables.delayedjob.DelayedJobDriver;
import dev.queueautoscale.drivers.jobtables.delayedjob.DelayedJobImporter;
import dev.queueautoscale.drivers.jobtables.goodjob.GoodJobDriver;
import dev.queueautoscale.drivers.jobtables.goodjob.GoodJobImporter;
import dev.queueautoscale.drivers.jobtables.graphile.GraphileDriver;
import dev.queueautoscale.drivers.jobtables.graphile.GraphileImporter;
import dev.queueautoscale.drivers.jobtables.pgboss.PgBossDriver;
import dev.queueautoscale.drivers.jobtables.solidqueue.SolidQueueDriver;
import dev.queueautoscale.drivers.jobtables.solidqueue.SolidQueueImporter;
import dev.queueautoscale.drivers.laravel.database.LaravelDatabaseDriver;
import dev.queueautoscale.drivers.laravel.importing.LaravelImporter;
import dev.queueautoscale.drivers.laravel.redis.LaravelRedisDriver;
import dev.queueautoscale.drivers.laravel.sqs.LaravelSqsDriver;
import dev.queueautoscale.drivers.rabbitmq.RabbitMqDriver;
import dev.queueautoscale.drivers.redislist.RedisListDriver;
import dev.queueautoscale.drivers.redisstream.RedisStreamDriver;
import dev.queueautoscale.drivers.rq.RqDriver;
import dev.queueautoscale.drivers.rq.RqImporter;
import dev.queueautoscale.drivers.sidekiq.SidekiqDriver;
import dev.queueautoscale.drivers.sidekiq.SidekiqImporter;
import dev.queueautoscale.drivers.sql.SqlDriver;
import dev.queueautoscale.drivers.sqs.SqsDriver;
import dev.queueautoscale.drivers.symfony.SymfonyDriver;
import dev.queueautoscale.drivers.symfony.SymfonyImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Registers the drivers that ship with the program. They need no injector, which would slow the
 * start of every command.
 */
public final class BuiltInDrivers {
  private BuiltInDrivers() {}

  public static List<Driver> all(ProgramRunner runner) {
    return List.of(
        new RedisListDriver(),
        new RedisStreamDriver(),
        new LaravelRedisDriver(runner),
        new LaravelDatabaseDriver(runner),
        new LaravelSqsDriver(runner),
        new SidekiqDriver(),
        new CeleryDriver(),
        new BullMqDriver(),
        new RqDriver(),
        new SymfonyDriver(runner),
        new RabbitMqDriver(),
        new SqsDriver(),
        new SolidQueueDriver(),
        new GoodJobDriver(),
        new DelayedJobDriver(),
        new PgBossDriver(),
        new GraphileDriver(),
        new SqlDriver(),
        new CommandDriver(runner));
  }

  /** Those that {@code init} asks, in this order. */
  public static List<Importer> importers() {
    return List.of(
        new LaravelImporter(),
        new SidekiqImporter(),
        new CeleryImporter(),
        new RqImporter(),
        new SymfonyImporter(),
        new SolidQueueImporter(),
        new GoodJobImporter(),
        new DelayedJobImporter(),
        new GraphileImporter());
  }

  /** The {@code environment} over the {@code .env} in a directory, which apps of any kind keep. */
  public static Map<String, String> withDotEnv(Path directory, Map<String, String> environment) {
    return DotEnv.of(directory, environment);
  }
}
