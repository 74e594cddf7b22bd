package dev.queueautoscale.application.source;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Reads every workload's queues within a deadline, so that a dead source stalls nothing else. */
public final class QueueWatcher {
  private static final Duration DEADLINE = ofMillis(500);

  /** The first read also loads a driver and connects. */
  private static final Duration FIRST_DEADLINE = ofSeconds(2);

  private final List<Workload> workloads;
  private final Map<String, ConnectionPoll> polls = new LinkedHashMap<>();
  private final Map<String, String> blindBecause = new HashMap<>();
  private final Executor executor;
  private Duration deadline = FIRST_DEADLINE;
  private final EventSink events;

  public QueueWatcher(
      List<Workload> workloads, Sources sources, Executor executor, EventSink events) {
    this.workloads = workloads;
    this.executor = executor;
    this.events = events;
    workloads.stream()
        .collect(
            Collectors.groupingBy(
                Workload::connection,
                Collectors.flatMapping(
                    workload -> workload.queues().stream(), Collectors.toList())))
        .forEach(
            (connection, queues) ->
                polls.put(connection, new ConnectionPoll(sources.of(connection), queues)));
  }

  /** The reading of each workload whose queues could all be read. */
  public Map<String, QueueReading> read(Instant now) {
    CompletableFuture<?>[] reads =
        polls.values().stream()
            .flatMap(poll -> poll.start(executor, now).stream())
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(reads)
        .completeOnTimeout(null, deadline.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    deadline = DEADLINE;
    Map<String, Map<String, Sighting>> answers = new HashMap<>();
    polls.forEach((connection, poll) -> answers.put(connection, poll.collect(now)));

    Map<String, QueueReading> readings = new HashMap<>();
    for (Workload workload : workloads) {
      Map<String, Sighting> sightings = answers.getOrDefault(workload.connection(), Map.of());
      if (!sightings.isEmpty()) {
        Sighting sighting =
            workload.queues().stream()
                .map(queue -> sightings.getOrDefault(queue, new Sighting.Blind("no answer")))
                .reduce(QueueWatcher::together)
                .orElseThrow();
        note(workload.name(), sighting);
        if (sighting instanceof Sighting.Seen seen) {
          readings.put(workload.name(), seen.reading());
        }
      }
    }
    return readings;
  }

  public boolean whollyBlind() {
    return blindBecause.size() == workloads.size();
  }

  public Optional<String> blindBecause(String workload) {
    return Optional.ofNullable(blindBecause.get(workload));
  }

  private static Sighting together(Sighting a, Sighting b) {
    if (a instanceof Sighting.Seen first && b instanceof Sighting.Seen second) {
      return new Sighting.Seen(first.reading().plus(second.reading()));
    }
    return a instanceof Sighting.Blind ? a : b;
  }

  private void note(String workload, Sighting sighting) {
    if (sighting instanceof Sighting.Blind blind) {
      if (blindBecause.put(workload, blind.reason()) == null) {
        events.accept(new Event.SourceLost(workload, blind.reason()));
      }
    } else if (blindBecause.remove(workload) != null) {
      events.accept(new Event.SourceRecovered(workload));
    }
  }
}
