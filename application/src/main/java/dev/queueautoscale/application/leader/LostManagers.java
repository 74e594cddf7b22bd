package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.application.summary.LostManager;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Remembers the managers that dropped out of the roster without having drained. */
final class LostManagers {
  private final Map<String, LostManager> lost = new TreeMap<>();
  private Optional<Map<String, List<String>>> before = Optional.empty();

  List<LostManager> update(Roster roster, Instant now) {
    Map<String, List<String>> present = new HashMap<>();
    for (Member member : roster.members()) {
      Heartbeat beat = member.heartbeat();
      present.put(
          member.id(), beat.leaving() ? List.of() : having(beat.pools(), pool -> pool.live() > 0));
    }
    // A new leader has only its predecessor's plan to go by, and that is the likeliest to be
    // missing.
    Map<String, List<String>> expected = before.orElseGet(() -> planned(roster));
    expected.forEach((id, workloads) -> lost.put(id, new LostManager(id, now, workloads)));
    lost.keySet().removeAll(present.keySet());
    roster.departures().stream()
        .filter(gone -> !gone.lost())
        .forEach(left -> lost.remove(left.managerId()));
    lost.values()
        .removeIf(
            each ->
                each.workloads().isEmpty()
                    || now.isAfter(each.lostAt().plus(Departure.REMEMBERED)));
    before = Optional.of(present);
    return List.copyOf(lost.values());
  }

  private static Map<String, List<String>> planned(Roster roster) {
    Map<String, List<String>> planned = new HashMap<>();
    roster
        .recommendations()
        .forEach(
            (id, given) -> planned.put(id, having(given.grants(), grant -> grant.target() > 0)));
    return planned;
  }

  private static <T> List<String> having(Map<String, T> byWorkload, Predicate<T> workers) {
    return byWorkload.entrySet().stream()
        .filter(entry -> workers.test(entry.getValue()))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }
}
