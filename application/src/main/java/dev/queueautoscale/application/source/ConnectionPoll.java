package dev.queueautoscale.application.source;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one read that a connection may have under way, off the loop's thread. */
final class ConnectionPoll {
  /** A read that misses its tick is used when it ends, unless it is older than this. */
  private static final Duration PATIENCE = ofSeconds(5);

  private record Read(Instant startedAt, CompletableFuture<Map<String, Sighting>> answer) {}

  private final QueueSource source;
  private final List<String> queues;
  private @Nullable Read read;

  ConnectionPoll(QueueSource source, List<String> queues) {
    this.source = source;
    this.queues = queues;
  }

  /** Starts a read unless one is still out. Returns what is worth waiting for in this tick. */
  Optional<CompletableFuture<?>> start(Executor executor, Instant now) {
    if (read != null && !(read.answer().isDone() && stale(read, now))) {
      return Optional.empty();
    }
    read =
        new Read(
            now,
            CompletableFuture.supplyAsync(() -> source.read(queues, now), executor)
                // Only the type: a library's message may quote a URL.
                .exceptionally(
                    e ->
                        blind(
                            "the source failed with "
                                + Objects.requireNonNullElse(e.getCause(), e)
                                    .getClass()
                                    .getSimpleName())));
    return Optional.of(read.answer());
  }

  /** The answers, or none while a read is slow but not yet overdue. */
  Map<String, Sighting> collect(Instant now) {
    Read current = requireNonNull(read);
    if (stale(current, now)) {
      return blind("no answer in " + Seconds.text(PATIENCE));
    }
    if (!current.answer().isDone()) {
      return Map.of();
    }
    read = null;
    return current.answer().join();
  }

  private static boolean stale(Read read, Instant now) {
    return now.isAfter(read.startedAt().plus(PATIENCE));
  }

  private Map<String, Sighting> blind(String reason) {
    return queues.stream()
        .collect(Collectors.toMap(queue -> queue, queue -> new Sighting.Blind(reason)));
  }
}
