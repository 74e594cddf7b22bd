package dev.queueautoscale.drivers.symfony;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which of a store's queues each transport reads. Workers are given a transport's name, so that is
 * the name under which its jobs are scaled.
 *
 * @param queues by transport; any other name is taken for that of a queue. Commas part those of a
 *     transport that reads several.
 * @param unreadable by transport, why its jobs can't be seen on this connection
 * @param failures the transports whose jobs have failed for good
 */
record Routes(Map<String, String> queues, Map<String, String> unreadable, Set<String> failures) {
  /** How one kind of store holds a transport's jobs. */
  interface Layout {
    String queue(Transport transport);

    /** Completes a sentence about a transport whose jobs are somewhere else. */
    Optional<String> objection(Transport transport);
  }

  /** The config's own {@code written} routes overrule the app's. */
  static Routes of(Collection<SymfonyApp> apps, Layout layout, Map<String, String> written) {
    Map<String, String> queues = new TreeMap<>();
    Map<String, String> unreadable = new TreeMap<>();
    Set<String> failures = new TreeSet<>(Set.of(SymfonyApp.USUAL_FAILURES));
    for (SymfonyApp app : apps) {
      Map<String, String> variables = app.variables();
      for (Transport transport : app.transports().values()) {
        String queue = SymfonyApp.filled(layout.queue(transport), variables);
        Optional<String> objection =
            queue.contains("%")
                ? Optional.of("has a queue that only the app can name; name it under transports")
                : layout.objection(transport);
        objection.ifPresentOrElse(
            text -> unreadable.put(transport.name(), text),
            () -> queues.put(transport.name(), queue));
        if (transport.holdsFailures()) {
          failures.add(transport.name());
        }
      }
    }
    queues.putAll(written);
    unreadable.keySet().removeAll(queues.keySet());
    return new Routes(queues, unreadable, failures);
  }

  /** Whether anything is known of the app's transports. */
  boolean known() {
    return !queues.isEmpty() || !unreadable.isEmpty();
  }

  List<String> queuesOf(String transport) {
    String known = queues.get(transport);
    return known == null ? List.of(transport) : List.of(known.split(", *"));
  }

  /** The transport to scale for a queue that has jobs. A worker would run failed jobs again. */
  Optional<String> transportOf(String queue) {
    List<String> readers =
        known()
            ? queues.keySet().stream().filter(name -> queuesOf(name).contains(queue)).toList()
            : List.of(queue);
    return readers.stream().findFirst().filter(any -> Collections.disjoint(readers, failures));
  }
}
