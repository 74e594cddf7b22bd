package dev.queueautoscale.drivers;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.bullmq.BullMqDriver;
import dev.queueautoscale.drivers.celery.CeleryDriver;
import dev.queueautoscale.drivers.command.CommandDriver;
import dev.queueautoscale.drivers.laravel.database.LaravelDatabaseDriver;
import dev.queueautoscale.drivers.laravel.redis.LaravelRedisDriver;
import dev.queueautoscale.drivers.redislist.RedisListDriver;
import dev.queueautoscale.drivers.redisstream.RedisStreamDriver;
import dev.queueautoscale.drivers.rq.RqDriver;
import dev.queueautoscale.drivers.sidekiq.SidekiqDriver;
import dev.queueautoscale.drivers.sql.SqlDriver;

/** Registers the drivers that ship with the program. A plugin's module adds to the same set. */
public final class BuiltInDrivers extends AbstractModule {
  @Override
  protected void configure() {
    Multibinder<Driver> drivers = Multibinder.newSetBinder(binder(), Driver.class);
    drivers.addBinding().to(RedisListDriver.class);
    drivers.addBinding().to(RedisStreamDriver.class);
    drivers.addBinding().to(LaravelRedisDriver.class);
    drivers.addBinding().to(LaravelDatabaseDriver.class);
    drivers.addBinding().to(SidekiqDriver.class);
    drivers.addBinding().to(CeleryDriver.class);
    drivers.addBinding().to(BullMqDriver.class);
    drivers.addBinding().to(RqDriver.class);
    drivers.addBinding().to(SqlDriver.class);
    drivers.addBinding().to(CommandDriver.class);
  }
}
