package dev.queueautoscale.application.history;

import dev.queueautoscale.application.history.Happening.Kind;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds what has changed from one summary to the next: targets, managers and restarts. */
final class Moments {
  private record Seen(String leader, Set<String> managers, Set<String> restarts) {}

  private final String managerId;
  private Optional<Seen> last = Optional.empty();

  Moments(String managerId) {
    this.managerId = managerId;
  }

  /** The {@code previous} summary that was recorded may be an earlier process's. */
  List<Happening> next(ClusterSummary summary, Optional<Instant> previous) {
    Instant at = summary.generatedAt();
    List<Happening> found = new ArrayList<>();
    for (ScalingChange change : summary.scalingDecisions()) {
      if (previous.filter(recorded -> !change.at().isAfter(recorded)).isEmpty()) {
        found.add(scaled(change));
      }
    }
    Seen now =
        new Seen(
            summary.leaderId(),
            summary.managers().stream().map(ManagerSummary::managerId).collect(Collectors.toSet()),
            summary.managers().stream()
                .map(manager -> manager.restart().id())
                .filter(id -> !id.isEmpty())
                .collect(Collectors.toSet()));
    List<String> news =
        last.map(before -> managers(before, now, summary)).orElse(List.of(managerId + " started"));
    if (!news.isEmpty()) {
      found.add(Happening.inCluster(Kind.MANAGER, at, String.join("; ", news)));
    }
    if (last.filter(before -> !before.restarts.containsAll(now.restarts)).isPresent()) {
      found.add(Happening.inCluster(Kind.RESTART, at, "an operator restarted the workers"));
    }
    last = Optional.of(now);
    return found;
  }

  private List<String> managers(Seen before, Seen now, ClusterSummary summary) {
    List<String> news = new ArrayList<>();
    now.managers.stream()
        .filter(id -> !before.managers.contains(id) && !id.equals(managerId))
        .sorted()
        .forEach(id -> news.add(id + " joined"));
    Set<String> lost =
        summary.departures().stream()
            .filter(Departure::lost)
            .map(Departure::managerId)
            .collect(Collectors.toSet());
    before.managers.stream()
        .filter(id -> !now.managers.contains(id))
        .sorted()
        .forEach(id -> news.add(id + (lost.contains(id) ? " was lost" : " left")));
    if (!now.leader.equals(before.leader)) {
      news.add(now.leader + " leads");
    }
    return news;
  }

  private static Happening scaled(ScalingChange change) {
    return new Happening(
        Kind.SCALED,
        Optional.of(change.name()),
        change.at(),
        change.at(),
        false,
        change.reason(),
        Optional.of(change.from()),
        Optional.of(change.to()));
  }
}
