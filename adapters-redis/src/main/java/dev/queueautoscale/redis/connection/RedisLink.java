package dev.queueautoscale.redis.connection;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.domain.time.Seconds;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line to one Redis that connects when first used, and anew after any failure, which also finds a
 * new master. One thread uses it at a time.
 */
public final class RedisLink implements AutoCloseable {
  private static final Duration ASK_SENTINEL_EVERY = ofSeconds(3);

  private final RedisEndpoint endpoint;
  private volatile @Nullable OpenConnection open;
  private @Nullable CompletableFuture<OpenConnection> reconnection;
  private long askedAt;

  /** One command, sent without waiting for its answer. */
  public interface Request<T> {
    RedisFuture<T> send(RedisClusterAsyncCommands<byte[], byte[]> commands);
  }

  /** The answer to one command of a batch, or why there is none. */
  public record Reply<T>(Optional<T> value, String failure) {
    public T get() throws RedisFailure {
      if (!failure.isEmpty()) {
        throw new RedisFailure(failure);
      }
      return value.orElseThrow();
    }

    /** Only the failures that are listed say nothing about the connection. */
    private boolean spoilsTheConnection() {
      return !failure.isEmpty()
          && Stream.of("WRONGTYPE", "NOSCRIPT", "NOPERM").noneMatch(failure::contains);
    }
  }

  public RedisLink(RedisEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  public <T> T call(Request<T> request) throws RedisFailure {
    return batch(List.of(request)).get(0).get();
  }

  public ScriptReply run(Script.Call call) throws RedisFailure {
    return new ScriptReply(run(List.of(call)).get(0).get());
  }

  /** Runs scripts in one round trip, or in two when Redis has to be given their source. */
  public List<Reply<List<Object>>> run(List<Script.Call> calls) {
    List<Reply<List<Object>>> replies =
        new ArrayList<>(batch(calls.stream().map(Script.Call::byName).toList()));
    List<Integer> unknown =
        IntStream.range(0, calls.size())
            .filter(i -> replies.get(i).failure().contains("NOSCRIPT"))
            .boxed()
            .toList();
    if (!unknown.isEmpty()) {
      Iterator<Reply<List<Object>>> again =
          batch(unknown.stream().map(i -> calls.get(i).whole()).toList()).iterator();
      unknown.forEach(i -> replies.set(i, again.next()));
    }
    return replies;
  }

  /** Pipelines the commands in one round trip. One that fails does not fail the others. */
  public <T> List<Reply<T>> batch(List<Request<T>> requests) {
    List<RedisFuture<T>> sent;
    try {
      RedisClusterAsyncCommands<byte[], byte[]> commands = connection().commands();
      sent = requests.stream().map(request -> request.send(commands)).toList();
    } catch (RuntimeException e) {
      Reply<T> failed = failed(e);
      close();
      return Collections.nCopies(requests.size(), failed);
    }
    CompletableFuture.allOf(
            sent.stream()
                .map(RedisFuture::toCompletableFuture)
                .toArray(CompletableFuture<?>[]::new))
        .exceptionally(e -> null)
        .completeOnTimeout(null, OpenConnection.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    List<Reply<T>> replies = sent.stream().map(this::reply).toList();
    if (replies.stream().anyMatch(Reply::spoilsTheConnection)) {
      close();
    }
    return replies;
  }

  @Override
  @SuppressWarnings(
      "FutureReturnValueIgnored") // a connection still being made is closed when it is
  public void close() {
    if (reconnection != null) {
      reconnection.thenAccept(OpenConnection::close);
      reconnection = null;
    }
    OpenConnection closing = open;
    open = null;
    if (closing != null) {
      closing.close();
    }
  }

  private OpenConnection connection() {
    OpenConnection connection = open;
    if (connection == null) {
      connection = OpenConnection.to(endpoint);
      open = connection;
      askedAt = System.nanoTime();
    }
    return endpoint.topology() == RedisEndpoint.Topology.SENTINEL
        ? following(connection)
        : connection;
  }

  /**
   * A master that has been replaced may go on answering, so the sentinels are asked now and then.
   */
  private OpenConnection following(OpenConnection current) {
    CompletableFuture<OpenConnection> asked = reconnection;
    if (asked == null && System.nanoTime() - askedAt > ASK_SENTINEL_EVERY.toNanos()) {
      reconnection =
          CompletableFuture.supplyAsync(
              () -> OpenConnection.to(endpoint),
              task -> DaemonThreads.named("sentinel").newThread(task).start());
    }
    if (asked == null || !asked.isDone()) {
      return current;
    }
    reconnection = null;
    askedAt = System.nanoTime();
    if (asked.isCompletedExceptionally()) {
      return current;
    }
    current.close();
    open = asked.join();
    return asked.join();
  }

  private <T> Reply<T> reply(RedisFuture<T> future) {
    if (!future.isDone()) {
      return failed(new TimeoutException("no answer in " + Seconds.text(OpenConnection.TIMEOUT)));
    }
    return future
        .toCompletableFuture()
        .handle(
            (value, e) ->
                e == null ? new Reply<>(Optional.ofNullable(value), "") : this.<T>failed(e))
        .join();
  }

  private <T> Reply<T> failed(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null || cause.getSuppressed().length > 0) {
      cause = cause.getCause() != null ? cause.getCause() : cause.getSuppressed()[0];
    }
    String reason =
        Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    for (String secret :
        List.of(endpoint.access().password(), endpoint.access().sentinelPassword())) {
      reason = secret.isEmpty() ? reason : reason.replace(secret, "***");
    }
    if (reason.contains("valid certification path")) {
      reason = "its certificate is not trusted; name the CA that signed it in ca_file";
    }
    return new Reply<>(Optional.empty(), endpoint + ": " + reason);
  }
}
