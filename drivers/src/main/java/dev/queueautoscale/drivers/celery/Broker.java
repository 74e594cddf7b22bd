package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;

/** The brokers that Celery's workers are read on. */
enum Broker {
  REDIS,
  RABBITMQ,
  SQS;

  static Broker of(String url) {
    if (RabbitUrl.isOne(url)) {
      return RABBITMQ;
    }
    return SqsUrl.isOne(url) ? SQS : REDIS;
  }
}
