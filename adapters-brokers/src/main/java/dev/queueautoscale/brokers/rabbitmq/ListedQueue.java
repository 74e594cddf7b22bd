package dev.queueautoscale.brokers.rabbitmq;

import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.source.CountedQueue;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A row of the management API's list of queues.
 *
 * @param ready absent while the queue is down
 * @param temporary whether it belongs to a connection, or goes with its last consumer
 * @param expires whether the broker deletes it once nobody uses it
 * @param oneConsumer whether only one of its consumers gets messages
 */
record ListedQueue(
    String name,
    String type,
    OptionalLong ready,
    long unacknowledged,
    boolean temporary,
    boolean expires,
    boolean oneConsumer) {
  /** Without statistics, a classic queue is asked for its totals there and then. */
  static final String QUERY =
      "disable_stats=true&enable_queue_totals=true&columns=name,type,messages_ready,messages_unacknowledged,auto_delete,exclusive,arguments";

  /** A quorum queue publishes its totals this often. */
  private static final Duration QUORUM_TICK = ofSeconds(5);

  static ListedQueue of(JsonNode row) {
    JsonNode ready = row.path("messages_ready");
    return new ListedQueue(
        row.path("name").asText(),
        row.path("type").asText("classic"),
        ready.isNumber() ? OptionalLong.of(Math.max(0, ready.asLong())) : OptionalLong.empty(),
        Math.max(0, row.path("messages_unacknowledged").asLong()),
        row.path("auto_delete").asBoolean() || row.path("exclusive").asBoolean(),
        row.path("arguments").has("x-expires"),
        row.at("/arguments/x-single-active-consumer").asBoolean());
  }

  /** Its messages stay when they are read, so their number says nothing. */
  boolean isStream() {
    return type.equals("stream");
  }

  boolean hasJobs() {
    return ready.orElse(0) + unacknowledged > 0;
  }

  CountedQueue.Counts counts() {
    Optional<Duration> lag = Optional.of(QUORUM_TICK).filter(any -> !type.equals("classic"));
    return new CountedQueue.Counts(ready.orElseThrow(), OptionalLong.of(unacknowledged), 0, lag);
  }
}
