package dev.queueautoscale.redis.connection;

import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.event.DaemonThreads;
import io.lettuce.core.RedisClient;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Listens to what is published on one Redis. One thread at a time keeps it open, and closes it. */
public final class Subscription implements AutoCloseable {
  private static final Duration CHECKED_EVERY = ofSeconds(10);
  private static final Duration REFUSAL_STANDS = ofSeconds(60);

  /** Whether messages can be heard. */
  public enum State {
    OPEN,
    /** The user's ACL does not allow it. */
    FORBIDDEN,
    FAILED
  }

  private final RedisEndpoint endpoint;
  private final List<String> patterns;
  private final BiConsumer<String, String> listener;
  private @Nullable RedisClient client;
  private @Nullable StatefulRedisPubSubConnection<String, String> connection;
  private @Nullable CompletableFuture<State> attempt;
  private boolean closed;
  private State state = State.FAILED;
  private Instant dueAt = Instant.MIN;

  /**
   * The {@code listener} gets each message's channel and text, on a thread that it must not hold
   * up.
   */
  public Subscription(
      RedisEndpoint endpoint, List<String> patterns, BiConsumer<String, String> listener) {
    this.endpoint = endpoint;
    this.patterns = patterns;
    this.listener = listener;
  }

  /** Connects if need be, on another thread, so that a slow Redis holds no read up. */
  public State keepOpen(Instant now) {
    if (attempt != null && attempt.isDone()) {
      state = attempt.join();
      attempt = null;
      dueAt = now.plus(state == State.FORBIDDEN ? REFUSAL_STANDS : CHECKED_EVERY);
    }
    if (attempt == null && !now.isBefore(dueAt)) {
      attempt =
          CompletableFuture.supplyAsync(
              this::openOrCheck, task -> DaemonThreads.named("subscriber").newThread(task).start());
    }
    return state;
  }

  /** Waits for an attempt that is under way. */
  public State settled() {
    return attempt == null ? state : attempt.join();
  }

  private synchronized State openOrCheck() {
    try {
      if (connection == null && !closed) {
        open();
      } else if (connection != null) {
        // Silence would look the same on a line that has died.
        connection.sync().ping();
      }
      return State.OPEN;
    } catch (RuntimeException e) {
      disconnect();
      return String.valueOf(e.getMessage()).contains("NOPERM") ? State.FORBIDDEN : State.FAILED;
    }
  }

  /** What an ACL user needs for it. */
  public String grant() {
    return "+psubscribe " + patterns.stream().map(pattern -> "&" + pattern).collect(joining(" "));
  }

  private void open() {
    client = OpenConnection.oneServer(endpoint);
    connection = client.connectPubSub();
    connection.addListener(
        new RedisPubSubAdapter<>() {
          @Override
          public void message(String pattern, String channel, String message) {
            listener.accept(channel, message);
          }
        });
    connection.sync().psubscribe(patterns.toArray(String[]::new));
  }

  @Override
  public synchronized void close() {
    closed = true;
    disconnect();
  }

  private void disconnect() {
    if (client != null) {
      OpenConnection.shutDown(client);
    }
    client = null;
    connection = null;
  }
}
