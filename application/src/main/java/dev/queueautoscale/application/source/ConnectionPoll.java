package dev.queueautoscale.application.source;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one read that a connection may have under way, off the loop's thread. */
final class ConnectionPoll {
  /** A read that misses its tick is used when it ends, unless it is older than this. */
  private static final Duration PATIENCE = ofSeconds(5);

  /** What one read brought. */
  record Result(Map<String, ReadResult> results, DiscoveryResult found) {}

  private record Read(Instant startedAt, CompletableFuture<Result> answer) {}

  private final QueueSource source;

  private List<String> queues = List.of();
  private @Nullable Read read;

  ConnectionPoll(QueueSource source) {
    this.source = source;
  }

  /** False once a reload has given the connection another source, or none. */
  boolean reads(@Nullable QueueSource current) {
    return source.equals(current);
  }

  /** Starts a read unless one is still out. Returns what is worth waiting for in this tick. */
  Optional<CompletableFuture<?>> start(
      List<String> wanted, List<String> patterns, Executor executor, Instant now) {
    queues = wanted;
    if (read != null && !(read.answer().isDone() && stale(read, now))) {
      return Optional.empty();
    }
    CompletableFuture<Result> answer =
        CompletableFuture.supplyAsync(() -> read(wanted, patterns, now), executor);
    read = new Read(now, answer);
    return Optional.of(answer);
  }

  /** The source may be a plugin's, so nothing that it returns or throws is taken on trust. */
  private Result read(List<String> wanted, List<String> patterns, Instant now) {
    try {
      Map<String, ReadResult> results =
          new HashMap<>(wanted.isEmpty() ? Map.of() : source.read(wanted, now));
      ReadResult unanswered = new ReadResult.Blind("the source gave no answer");
      wanted.forEach(queue -> results.putIfAbsent(queue, unanswered));
      DiscoveryResult found =
          patterns.isEmpty() ? DiscoveryResult.NOTHING : source.discover(patterns, now);
      return new Result(results, requireNonNull(found));
    } catch (Throwable e) {
      // Only the type is told, since a library's message may quote a URL.
      return blind(wanted, "the source failed with " + e.getClass().getSimpleName());
    }
  }

  /** The answers, or none while a read is slow but not yet overdue. */
  Result collect(Instant now) {
    Read current = requireNonNull(read);
    if (stale(current, now)) {
      return blind(queues, "no answer in " + Seconds.text(PATIENCE));
    }
    if (!current.answer().isDone()) {
      return new Result(Map.of(), DiscoveryResult.NOTHING);
    }
    read = null;
    return current.answer().join();
  }

  private static boolean stale(Read read, Instant now) {
    return now.isAfter(read.startedAt().plus(PATIENCE));
  }

  private static Result blind(List<String> queues, String reason) {
    return new Result(
        queues.stream()
            .collect(Collectors.toMap(queue -> queue, queue -> new ReadResult.Blind(reason))),
        DiscoveryResult.NOTHING);
  }
}
