package dev.queueautoscale.application.history;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.history.Happening.Kind;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.text.Figures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows the states that last: breaches, crashes, pauses, pins and unreadable queues. */
final class Episodes {
  private record Key(Kind kind, String workload) {}

  private Map<Key, Happening> open = new HashMap<>();
  private Map<String, Breach> breaches = new HashMap<>();

  Episodes(List<Happening> ongoing) {
    for (Happening each : ongoing) {
      String workload = each.workload().orElse("");
      open.put(new Key(each.kind(), workload), each);
      if (each.kind() == Kind.BREACH) {
        breaches.computeIfAbsent(workload, Breach::new).resume(each);
      }
    }
  }

  /** After a break in the record, nothing is known to have lasted through it. */
  List<Happening> endAll() {
    List<Happening> ended = open.values().stream().map(Happening::ended).toList();
    open = new HashMap<>();
    breaches = new HashMap<>();
    return ended;
  }

  /** Those that go on, begin or end with a summary. */
  List<Happening> next(ClusterSummary summary, Map<Subject, Slice> slices) {
    Instant at = summary.generatedAt();
    Map<Key, Happening> now = new HashMap<>();
    Map<String, Breach> followed = new HashMap<>();
    List<Happening> news = new ArrayList<>();
    for (WorkloadSummary workload : summary.workloads()) {
      String name = workload.name();
      Breach breach = breaches.computeIfAbsent(name, Breach::new);
      followed.put(name, breach);
      breach
          .next(workload, slices.getOrDefault(Subject.of(name), Slice.NONE), at)
          .ifPresent(each -> now.put(new Key(Kind.BREACH, name), each));
      states(workload)
          .forEach(
              (kind, text) -> {
                Key key = new Key(kind, name);
                Optional<Happening> before = Optional.ofNullable(open.get(key));
                // A pin that is changed is a new order.
                if (kind == Kind.PIN
                    && before.filter(pin -> !pin.text().equals(text)).isPresent()) {
                  news.add(before.get().ended());
                  before = Optional.empty();
                }
                Window when = new Window(before.map(Happening::start).orElse(at), at);
                now.put(key, Happening.lasting(kind, name, when, true, text));
              });
    }
    open.keySet().removeAll(now.keySet());
    open.values().forEach(over -> news.add(over.ended()));
    news.addAll(now.values());
    now.values().removeIf(each -> !each.ongoing());
    open = now;
    breaches = followed;
    return news;
  }

  private static Map<Kind, String> states(WorkloadSummary workload) {
    Map<Kind, String> states = new EnumMap<>(Kind.class);
    workload.workerTroubles().stream()
        .filter(trouble -> trouble.kind() == Trouble.Kind.DEATHS)
        .forEach(trouble -> states.put(Kind.CRASH, trouble.text()));
    workload
        .crash()
        .ifPresent(
            crash ->
                states.put(Kind.CRASH, "workers keep crashing: the last one " + crash.cause()));
    if (workload.paused()) {
      states.put(Kind.PAUSE, "paused by an operator");
    }
    workload.pin().ifPresent(pin -> states.put(Kind.PIN, text(pin)));
    workload.sourceError().ifPresent(error -> states.put(Kind.BLIND, "can't be read: " + error));
    return states;
  }

  private static String text(Pin pin) {
    return "pinned at " + (pin.atMost() ? "most " : "") + Figures.count(pin.workers(), "worker");
  }
}
