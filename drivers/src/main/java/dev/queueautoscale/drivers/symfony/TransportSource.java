package dev.queueautoscale.drivers.symfony;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** Reads a store's queues by the names of their transports. */
record TransportSource(QueueSource store, Routes routes) implements QueueSource {
  /** A schedule's messages are made by its worker, and are stored nowhere. */
  private static final ReadResult SCHEDULE =
      new ReadResult.Seen(
          new QueueReading(
              0,
              Optional.of(Age.of(Duration.ZERO)),
              false,
              Counters.NONE,
              new Hints(
                  0, Optional.of(Duration.ZERO), Optional.empty(), OptionalLong.empty(), false)));

  @Override
  public Map<String, ReadResult> read(List<String> transports, Instant now) {
    Map<String, ReadResult> results = new HashMap<>();
    List<String> stored = new ArrayList<>();
    for (String name : transports) {
      String objection = routes.unreadable().get(name);
      if (objection != null) {
        results.put(name, new ReadResult.Blind("the transport " + objection));
      } else if (SymfonyWorkers.isSchedule(name) && !routes.queues().containsKey(name)) {
        results.put(name, SCHEDULE);
      } else {
        stored.add(name);
      }
    }
    Map<String, ReadResult> read =
        store.read(
            stored.stream().flatMap(name -> routes.queuesOf(name).stream()).distinct().toList(),
            now);
    stored.forEach(
        name ->
            results.put(
                name,
                routes.queuesOf(name).stream()
                    .map(queue -> requireNonNull(read.get(queue)))
                    .reduce(ReadResult::together)
                    .orElseThrow()));
    return results;
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    DiscoveryResult found = store.discover(routes.known() ? List.of("*") : patterns, now);
    return new DiscoveryResult(
        found.queues().stream()
            .flatMap(queue -> routes.transportOf(queue).stream())
            .collect(Collectors.toSet()),
        found.failure());
  }

  @Override
  public List<String> limitations() {
    List<String> limitations = new ArrayList<>(store.limitations());
    if (!routes.known()) {
      limitations.add(
          "found no transports in config/packages/messenger.yaml, so each is taken to have a queue of its own name; if not, say which under transports, as in {async: default}");
    }
    return limitations;
  }

  @Override
  public void knowWorkers(WorkerOwners owners) {
    store.knowWorkers(owners);
  }

  @Override
  public void close() {
    store.close();
  }
}
