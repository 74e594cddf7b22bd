package dev.queueautoscale.drivers.celery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Subscription;
import dev.queueautoscale.redis.source.KeyScan;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The events that Celery's workers publish on their Redis broker. Heartbeats are among them by
 * default.
 */
final class CeleryEvents implements AutoCloseable {
  /** Heartbeats take under a kilobyte. */
  private static final int LONGEST_MESSAGE = 1 << 20;

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Subscription subscription;
  private final Consumer<JsonNode> listener;

  /** The {@code listener} hears each event, on a thread that it must not hold up. */
  CeleryEvents(RedisEndpoint endpoint, String prefix, Consumer<JsonNode> listener) {
    this.listener = listener;
    String channels = "/" + endpoint.database() + ".celeryev/*";
    // Only later releases put the prefix before a channel.
    List<String> patterns =
        Stream.of(channels, KeyScan.literal(prefix) + channels).distinct().toList();
    this.subscription = new Subscription(endpoint, patterns, (channel, message) -> heard(message));
  }

  Subscription.State keepOpen(Instant now) {
    return subscription.keepOpen(now);
  }

  /** What the Redis user lacks to hear them, if anything. */
  Optional<String> missingGrant() {
    return subscription.settled() == Subscription.State.FORBIDDEN
        ? Optional.of(subscription.grant())
        : Optional.empty();
  }

  /** The body is one event, or a batch of them, as JSON in base64. */
  private void heard(String message) {
    if (message.length() > LONGEST_MESSAGE) {
      return;
    }
    try {
      JsonNode events =
          JSON.readTree(Base64.getDecoder().decode(JSON.readTree(message).path("body").asText()));
      (events.isArray() ? events : List.of(events)).forEach(listener);
    } catch (IOException | IllegalArgumentException e) {
      // The app has chosen another serializer, or somebody else publishes here too.
    }
  }

  @Override
  public void close() {
    subscription.close();
  }
}
