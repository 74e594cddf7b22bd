package dev.queueautoscale.application.testing;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Queues that show whatever a test says. */
public final class FakeSource implements QueueSource {
  private final Map<String, Supplier<QueueReading>> readings = new HashMap<>();
  public List<WorkerStatus> workerStatuses = List.of();
  public final Set<String> unlisted = new HashSet<>();
  public boolean down;

  public void show(String queue, Supplier<QueueReading> reading) {
    readings.put(queue, reading);
  }

  /** So many late jobs that any strategy asks for all that it may have. */
  public void flood(String queue) {
    show(
        queue,
        () ->
            new QueueReading(
                100_000, Optional.of(new Age(ofSeconds(100), true)), false, Counters.NONE));
  }

  public void empty(String queue) {
    readings.remove(queue);
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, ReadResult> results = new HashMap<>();
    for (String queue : queues) {
      results.put(
          queue,
          down
              ? new ReadResult.Blind("it is down")
              : new ReadResult.Seen(
                  readings.getOrDefault(queue, () -> QueueReading.of(0, Duration.ZERO)).get(),
                  workerStatuses));
    }
    return results;
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    return down
        ? DiscoveryResult.failed("it is down")
        : DiscoveryResult.of(
            readings.keySet().stream()
                .filter(queue -> !unlisted.contains(queue))
                .collect(Collectors.toSet()));
  }

  @Override
  public void close() {}
}
