package dev.queueautoscale.brokers.rabbitmq;

import dev.queueautoscale.application.source.Unacknowledged;
import java.util.Optional;

/**
 * How one kind of worker uses RabbitMQ.
 *
 * @param helpers a regular expression for the whole names of queues that hold no jobs to scale for
 * @param exchange if present, the pattern {@code *} finds only queues that are bound to this
 *     exchange or to one of their own name, as these workers' are. They would discard the messages
 *     of another app.
 */
public record Consumers(Unacknowledged unacknowledged, String helpers, Optional<String> exchange) {}
