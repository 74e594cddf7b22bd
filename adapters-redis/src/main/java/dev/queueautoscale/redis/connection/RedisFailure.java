package dev.queueautoscale.redis.connection;

/** A command did not get its answer. The message holds no secret, and neither does a cause. */
public final class RedisFailure extends Exception {
  RedisFailure(String message) {
    super(message);
  }
}
