package dev.queueautoscale.brokers.rabbitmq;

import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.source.CountedQueue;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** RabbitMQ's queues by its management API: one request a tick for all of a virtual host's. */
final class ManagementSource implements QueueSource {
  /** The broker updates its statistics no more often. They take longer to list than the totals. */
  private static final Duration DETAILS_EVERY = ofSeconds(5);

  private static final CountedQueue.Counts NOTHING =
      new CountedQueue.Counts(0, OptionalLong.of(0), 0, Optional.empty());
  private static final String VANISHES =
      "The broker deletes this queue and its jobs once it has no consumer, so one worker is kept. To scale to zero, declare it without auto-delete and x-expires, and let no policy make it expire.";

  /** What only the full list of queues shows. */
  private record Details(Map<String, Long> deliveries, Set<String> expiringByPolicy) {}

  private final RabbitEndpoint endpoint;
  private final ManagementApi api;
  private final Consumers consumers;
  private final Executor background;
  private final JobQueues jobQueues;
  private final Map<String, CountedQueue> watched = new HashMap<>();
  private Map<String, ListedQueue> listed = Map.of();
  private Optional<Instant> listedAt = Optional.empty();
  private Details details = new Details(Map.of(), Set.of());
  private CompletableFuture<Details> nextDetails = CompletableFuture.completedFuture(details);
  private Instant detailsDueAt = Instant.MIN;

  ManagementSource(RabbitEndpoint endpoint, Consumers consumers, Executor background) {
    this.endpoint = endpoint;
    this.api = new ManagementApi(endpoint);
    this.consumers = consumers;
    this.background = background;
    this.jobQueues = new JobQueues(api, consumers);
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    try {
      list(now);
    } catch (RabbitFailure e) {
      return RabbitSources.blind(queues, e);
    }
    refreshDetails(now);
    watched.keySet().retainAll(Set.copyOf(queues));
    Map<String, ReadResult> results = new HashMap<>();
    queues.forEach(queue -> results.put(queue, read(queue, now)));
    return results;
  }

  private ReadResult read(String name, Instant now) {
    CountedQueue counted =
        watched.computeIfAbsent(name, any -> new CountedQueue(consumers.unacknowledged()));
    ListedQueue queue = listed.get(name);
    if (queue == null) {
      return new ReadResult.Seen(counted.next(NOTHING, OptionalLong.empty(), now))
          .noting(RabbitSources.MISSING);
    }
    if (queue.isStream()) {
      return new ReadResult.Blind(
          "it is a stream, which has no backlog; use a classic or quorum queue");
    }
    if (queue.ready().isEmpty()) {
      return new ReadResult.Blind(
          "the broker has no totals for the queue; it, or its node, may be down");
    }
    Long delivered = details.deliveries.get(name);
    QueueReading reading =
        counted.next(
            queue.counts(),
            delivered == null ? OptionalLong.empty() : OptionalLong.of(delivered),
            now);
    Hints hints = reading.hints().withThrottled(queue.oneConsumer());
    return queue.temporary() || queue.expires() || details.expiringByPolicy.contains(name)
        ? new ReadResult.Seen(reading.with(hints.keepingAWorker())).noting(VANISHES)
        : new ReadResult.Seen(reading.with(hints));
  }

  private void list(Instant now) throws RabbitFailure {
    Map<String, ListedQueue> rows = new HashMap<>();
    api.forEach(
        "queues",
        ListedQueue.QUERY,
        row -> rows.put(row.path("name").asText(), ListedQueue.of(row)));
    listed = rows;
    listedAt = Optional.of(now);
  }

  private void refreshDetails(Instant now) {
    if (nextDetails.isDone()) {
      Details last = nextDetails.join();
      details = last;
      if (!now.isBefore(detailsDueAt)) {
        detailsDueAt = now.plus(DETAILS_EVERY);
        nextDetails = CompletableFuture.supplyAsync(() -> detailsAfter(last), background);
      }
    }
  }

  /** A queue has no deliveries until its first, nor on a broker whose statistics are off. */
  private Details detailsAfter(Details last) {
    Set<String> expiring = new HashSet<>();
    Map<String, Long> totals = new HashMap<>();
    try {
      api.forEach(
          "queues",
          "columns=name,message_stats.deliver_get,effective_policy_definition",
          row -> {
            if (row.path("effective_policy_definition").has("expires")) {
              expiring.add(row.path("name").asText());
            }
            JsonNode total = row.at("/message_stats/deliver_get");
            if (total.isNumber()) {
              totals.put(row.path("name").asText(), total.asLong());
            }
          });
      return new Details(totals, expiring);
    } catch (RabbitFailure e) {
      // Deliveries only refine the estimates, but a policy must not be forgotten.
      return new Details(Map.of(), last.expiringByPolicy);
    }
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    try {
      if (!listedAt.equals(Optional.of(now))) {
        list(now);
      }
      return DiscoveryResult.of(jobQueues.among(listed.values(), patterns, now));
    } catch (RabbitFailure e) {
      return DiscoveryResult.failed(e.reason());
    }
  }

  /** Nothing else would show a mistake in the AMQP URL. */
  @Override
  public List<String> limitations() {
    try (AmqpLink link = new AmqpLink(endpoint)) {
      link.count(List.of());
      return List.of();
    } catch (RabbitFailure e) {
      return List.of("by url, " + e.reason());
    }
  }
}
