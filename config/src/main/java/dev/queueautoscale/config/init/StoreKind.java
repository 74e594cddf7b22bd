package dev.queueautoscale.config.init;

import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.store.RabbitConnection;
import dev.queueautoscale.drivers.store.RedisKeys;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.drivers.store.SqsConnection;
import dev.queueautoscale.redis.connection.RedisUrl;
import java.util.stream.Stream;

/** The kinds of store that a URL can name, each known by a key that its drivers have. */
enum StoreKind {
  REDIS,
  RABBITMQ,
  SQS,
  DATABASE;

  static StoreKind of(String url) {
    if (RedisUrl.isOne(url)) {
      return REDIS;
    }
    if (RabbitUrl.isOne(url)) {
      return RABBITMQ;
    }
    return url.strip().matches("(?is)(sqs|https?)://.*") ? SQS : DATABASE;
  }

  boolean isReadBy(Driver driver) {
    return driver
        .keys()
        .contains(
            switch (this) {
              case REDIS -> RedisKeys.URL;
              case RABBITMQ -> RabbitConnection.MANAGEMENT_URL;
              case SQS -> SqsConnection.REGION;
              case DATABASE -> SqlConnection.URL;
            });
  }

  /** What a URL is taken for on a driver's connection. */
  static StoreKind of(String url, Driver driver) {
    return Stream.concat(Stream.of(of(url)), Stream.of(DATABASE, REDIS, RABBITMQ, SQS))
        .filter(kind -> kind.isReadBy(driver))
        .findFirst()
        .orElse(DATABASE);
  }
}
