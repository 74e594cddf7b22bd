package dev.queueautoscale.domain.signal;

import static java.util.stream.Collectors.toSet;

import dev.queueautoscale.domain.signal.ScaleSignal.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps a steady signal for each kind of host, and adds them up to the cluster's. */
public final class HostSignal {
  private final Duration window;
  private final Map<List<String>, SteadySignal> steadied = new HashMap<>();

  public HostSignal(Duration window) {
    this.window = window;
  }

  /** It is {@code strained} while any workload is short of workers, blind or at risk of its SLA. */
  public ScaleSignal next(List<HostGroup> groups, boolean strained, Instant now) {
    steadied.keySet().retainAll(groups.stream().map(HostGroup::labels).toList());
    Map<List<String>, ScaleSignal> signals = new LinkedHashMap<>();
    for (HostGroup group : groups) {
      SteadySignal steady =
          steadied.computeIfAbsent(group.labels(), labels -> new SteadySignal(window));
      signals.put(group.labels(), steady.next(ScaleSignal.of(group, strained), now));
    }
    ScaleSignal unlabelled = signals.get(List.<String>of());
    return unlabelled != null && signals.size() == 1 ? unlabelled : sum(signals);
  }

  private static ScaleSignal sum(Map<List<String>, ScaleSignal> signals) {
    Set<Action> actions = signals.values().stream().map(ScaleSignal::action).collect(toSet());
    Action action =
        Stream.of(Action.SCALE_UP, Action.SCALE_DOWN)
            .filter(actions::contains)
            .findFirst()
            .orElse(Action.HOLD);
    List<ScaleSignal.Kind> kinds = new ArrayList<>();
    List<String> reasons = new ArrayList<>();
    int current = 0;
    int recommended = 0;
    for (Map.Entry<List<String>, ScaleSignal> each : signals.entrySet()) {
      String labels = String.join(",", each.getKey());
      ScaleSignal signal = each.getValue();
      kinds.add(
          new ScaleSignal.Kind(
              labels, signal.action(), signal.currentHosts(), signal.recommendedHosts()));
      current += signal.currentHosts();
      // A spare host of one kind is no use to a kind that is short.
      recommended += signal.action() == action ? signal.recommendedHosts() : signal.currentHosts();
      if (signal.action() == action) {
        reasons.add(
            (labels.isEmpty() ? "hosts without labels" : "hosts labelled " + labels)
                + ": "
                + signal.reason());
      }
    }
    return new ScaleSignal(action, String.join("; ", reasons), current, recommended, kinds);
  }
}
