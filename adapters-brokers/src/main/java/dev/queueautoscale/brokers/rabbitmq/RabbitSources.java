package dev.queueautoscale.brokers.rabbitmq;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Picks the best view of a broker that its keys allow. */
public final class RabbitSources {
  static final String MISSING =
      "There is no such queue. A publisher or a worker may yet declare it; if not, check its name and the vhost.";

  private RabbitSources() {}

  public static QueueSource open(RabbitEndpoint endpoint, Consumers consumers) {
    return endpoint.management().isPresent()
        ? new ManagementSource(
            endpoint,
            consumers,
            task -> DaemonThreads.named("rabbitmq-totals").newThread(task).start())
        : new AmqpSource(endpoint, consumers.unacknowledged());
  }

  static Map<String, ReadResult> blind(List<String> queues, RabbitFailure failure) {
    Map<String, ReadResult> results = new HashMap<>();
    queues.forEach(queue -> results.put(queue, new ReadResult.Blind(failure.reason())));
    return results;
  }
}
