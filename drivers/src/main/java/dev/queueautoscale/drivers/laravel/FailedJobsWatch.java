package dev.queueautoscale.drivers.laravel;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Reads the table of failed jobs on a thread of its own, since queues must not wait for its
 * database.
 */
final class FailedJobsWatch implements AutoCloseable {
  private static final Duration RETRY = ofSeconds(30);

  /** Enough for a healthy database to answer {@code check}. */
  private static final Duration FIRST_WAIT = ofSeconds(3);

  private final QueueSource table;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(DaemonThreads.named("failed-jobs"));
  private Optional<CompletableFuture<Map<String, ReadResult>>> reading = Optional.empty();
  private Map<String, ReadResult> last = Map.of();
  private Map<String, ReadResult> lastSeen = Map.of();
  private Instant readAt = Instant.MIN;

  FailedJobsWatch(QueueSource table) {
    this.table = table;
  }

  /** Takes in the last read if it has ended, and starts the next. */
  void poll(List<String> queues, Instant now) {
    boolean first = readAt.equals(Instant.MIN);
    if (reading.filter(CompletableFuture::isDone).isPresent()) {
      last = reading.get().join();
      reading = Optional.empty();
    }
    if (reading.isEmpty() && (failure().isEmpty() || now.isAfter(readAt.plus(RETRY)))) {
      readAt = now;
      reading =
          Optional.of(
              CompletableFuture.supplyAsync(() -> table.read(queues, now), thread)
                  .exceptionally(e -> Map.of()));
    }
    if (first) {
      last =
          reading
              .orElseThrow()
              .copy()
              .completeOnTimeout(Map.of(), FIRST_WAIT.toMillis(), TimeUnit.MILLISECONDS)
              .join();
    }
    lastSeen = readable() ? last : lastSeen;
  }

  /** As of the last read that succeeded. */
  long total(String queue) {
    return lastSeen.get(queue) instanceof ReadResult.Seen seen
        ? seen.reading().counters().failed().orElse(0)
        : 0;
  }

  boolean readable() {
    return !last.isEmpty() && failure().isEmpty();
  }

  Optional<String> failure() {
    return last.values().stream()
        .limit(1)
        .filter(ReadResult.Blind.class::isInstance)
        .map(blind -> ((ReadResult.Blind) blind).reason())
        .findFirst();
  }

  @Override
  public void close() {
    thread.execute(table::close);
    thread.shutdown();
  }
}
