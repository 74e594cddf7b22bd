package dev.queueautoscale.brokers.rabbitmq;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.source.CountedQueue;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** RabbitMQ's queues by AMQP alone, which shows their waiting jobs and their consumers. */
final class AmqpSource implements QueueSource {
  /** The broker logs an error whenever it is asked for a queue that isn't there. */
  private static final Duration MISSING_ASKED_EVERY = ofSeconds(5);

  private final class Watched {
    private final CountedQueue counted = new CountedQueue(unacknowledged);
    private final ReturnedJobs returned = new ReturnedJobs();
    private Instant dueAt = Instant.MIN;

    ReadResult read(AmqpLink.@Nullable Answer answer, Instant now) {
      if (answer instanceof AmqpLink.Refused refused) {
        return new ReadResult.Blind(refused.reason());
      }
      if (answer instanceof AmqpLink.Counted counts) {
        QueueReading reading = reading(counts.ready(), now);
        boolean keep = unacknowledged == Unacknowledged.HELD && returned.suspected(counts, now);
        return new ReadResult.Seen(keep ? reading.with(reading.hints().keepingAWorker()) : reading);
      }
      dueAt = answer == null ? dueAt : now.plus(MISSING_ASKED_EVERY);
      return new ReadResult.Seen(reading(0, now)).noting(RabbitSources.MISSING);
    }

    private QueueReading reading(long ready, Instant now) {
      OptionalLong unknown = OptionalLong.empty();
      return counted.next(
          new CountedQueue.Counts(ready, unknown, 0, Optional.empty()), unknown, now);
    }
  }

  private final AmqpLink link;
  private final Unacknowledged unacknowledged;
  private final Map<String, Watched> watched = new HashMap<>();

  AmqpSource(RabbitEndpoint endpoint, Unacknowledged unacknowledged) {
    this.link = new AmqpLink(endpoint);
    this.unacknowledged = unacknowledged;
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    watched.keySet().retainAll(Set.copyOf(queues));
    queues.forEach(queue -> watched.computeIfAbsent(queue, name -> new Watched()));
    Map<String, AmqpLink.Answer> answers;
    try {
      answers =
          link.count(
              queues.stream()
                  .filter(queue -> !now.isBefore(requireNonNull(watched.get(queue)).dueAt))
                  .toList());
    } catch (RabbitFailure e) {
      return RabbitSources.blind(queues, e);
    }
    Map<String, ReadResult> results = new HashMap<>();
    watched.forEach((queue, each) -> results.put(queue, each.read(answers.get(queue), now)));
    return results;
  }

  @Override
  public List<String> limitations() {
    return List.of(
        "without management_url only waiting jobs are seen, so ages and job times are rougher, and no queue is discovered; add it, as in management_url: http://localhost:15672");
  }

  @Override
  public void close() {
    link.close();
  }
}
