package dev.queueautoscale.web.history;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.toSet;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Remembers for a while the managers that have vanished from the summary. */
public final class Departures {
  static final Duration SHOWN_FOR = ofMinutes(15);
  private static final int MOST = 50;

  /** No heartbeat expires this soon, so a manager that is gone by then took itself off. */
  private static final Duration SHORTEST_TTL = ofSeconds(5);

  /**
   * A manager that is no longer in the summary.
   *
   * @param lost whether it fell silent, rather than said that it was leaving
   */
  public record Departure(String managerId, String host, Instant lastSeenAt, boolean lost) {}

  private record Noted(Departure departure, Instant until) {}

  private final Deque<Noted> noted = new ArrayDeque<>();
  private List<ManagerSummary> before = List.of();

  void look(ClusterSummary summary, Instant now) {
    Set<String> present =
        summary.managers().stream().map(ManagerSummary::managerId).collect(toSet());
    noted.removeIf(
        each -> present.contains(each.departure().managerId()) || each.until().isBefore(now));
    for (ManagerSummary manager : before) {
      if (!present.contains(manager.managerId())) {
        noted.addFirst(new Noted(departure(manager, summary.generatedAt()), now.plus(SHOWN_FOR)));
      }
    }
    while (noted.size() > MOST) {
      noted.removeLast();
    }
    before = summary.managers();
  }

  private static Departure departure(ManagerSummary manager, Instant missedAt) {
    Duration silence = Duration.between(manager.lastSeenAt(), missedAt);
    boolean left =
        manager.leaving() || (!silence.isNegative() && silence.compareTo(SHORTEST_TTL) < 0);
    return new Departure(manager.managerId(), manager.host(), manager.lastSeenAt(), !left);
  }

  List<Departure> recent() {
    return noted.stream().map(Noted::departure).toList();
  }
}
