package dev.queueautoscale.application.leader;

import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The workloads that a leader sizes: the configured ones, and those discovered and not yet
 * forgotten.
 */
final class ActiveWorkloads {
  static final Duration QUIET = ofMinutes(10);
  private static final int MOST_COMPLAINTS = 100;

  private record Discovered(Workload workload, Instant activeAt) {}

  private final Faults faults;
  private final EventSink events;
  private Catalog catalog = Catalog.of(List.of());
  private final Map<String, Discovered> discovered = new TreeMap<>();
  private final Set<Event> complaints = new HashSet<>();

  ActiveWorkloads(Faults faults, EventSink events) {
    this.faults = faults;
    this.events = events;
  }

  /**
   * Queues that have workers {@code inUse} were discovered by an earlier leader, and always count.
   */
  List<Workload> current(Catalog inForce, Set<String> inUse, Instant now) {
    if (!inForce.equals(catalog)) {
      catalog = inForce;
      complaints.clear();
      Map<String, Discovered> before = Map.copyOf(discovered);
      discovered.clear();
      before.forEach((name, known) -> add(name, known.activeAt()));
    }
    for (String name : inUse) {
      if (!touch(name, now)) {
        add(name, now);
      }
    }
    return Stream.concat(
            catalog.configured().stream(), discovered.values().stream().map(Discovered::workload))
        .toList();
  }

  void update(QueueWatcher.Readings readings, Instant now) {
    for (String name : List.copyOf(discovered.keySet())) {
      ReadResult.Seen seen = readings.seen().get(name);
      if (seen == null
          || seen.reading().backlog() > 0
          || seen.given(0).reading().hasJobs()
          || seen.reading().hints().delayed() > 0) {
        touch(name, now);
      } else if (now.isAfter(requireNonNull(discovered.get(name)).activeAt().plus(QUIET))) {
        discovered.remove(name);
        events.accept(new Event.QueueForgotten(name));
      }
    }
    readings.found().forEach((connection, found) -> admit(connection, found, now));
  }

  private void admit(String connection, DiscoveryResult found, Instant now) {
    found
        .failure()
        .ifPresent(reason -> complain(connection, "new queues can't be looked for: " + reason));
    for (String queue : found.queues()) {
      catalog
          .nameFor(connection, queue)
          .filter(name -> !touch(name, now))
          .ifPresent(name -> admit(name, connection, queue, now));
    }
  }

  private void admit(String name, String connection, String queue, Instant now) {
    if (!Catalog.harmless(queue)) {
      String trouble =
          "leaving the queue '%.80s' alone, since its name is not safe in a command; list it under queues to scale it";
      complain(connection, trouble.formatted(queue));
    } else if (discovered.size() >= catalog.mostDiscovered()) {
      String trouble =
          "leaving further queues alone, since %s have been discovered; raise limits.max_discovered_queues";
      complain(connection, trouble.formatted(catalog.mostDiscovered()));
    } else if (add(name, now)) {
      events.accept(new Event.QueueDiscovered(name));
    }
  }

  /** Returns whether the config has a pattern for it, and that could be applied. */
  private boolean add(String name, Instant activeAt) {
    if (!catalog.names(name)) {
      faults
          .attempt(name, "setting it up", () -> catalog.find(name))
          .flatMap(found -> found)
          .ifPresent(workload -> discovered.put(name, new Discovered(workload, activeAt)));
    }
    return discovered.containsKey(name);
  }

  /** Notes a sign of life, and returns whether the workload is known. */
  private boolean touch(String name, Instant now) {
    return discovered.computeIfPresent(name, (key, known) -> new Discovered(known.workload(), now))
        != null;
  }

  private void complain(String connection, String trouble) {
    Event event = new Event.DiscoveryHindered(connection, trouble);
    if (complaints.size() < MOST_COMPLAINTS && complaints.add(event)) {
      events.accept(event);
    }
  }
}
