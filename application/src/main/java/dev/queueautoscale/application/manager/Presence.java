package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.cluster.Answer;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Who this manager has seen in the cluster. It announces changes of leader and of members. */
final class Presence {
  private final ClusterSettings cluster;
  private final String me;
  private final EventSink events;
  private List<String> managerIds = List.of();
  private Optional<String> leaderId = Optional.empty();

  /** Members as of the last plan seen. An emptied store forgets them; they are still running. */
  private final Set<String> known = new HashSet<>();

  Presence(ClusterSettings cluster, String me, EventSink events) {
    this.cluster = cluster;
    this.me = me;
    this.events = events;
  }

  Set<String> known() {
    return Set.copyOf(known);
  }

  void see(Answer.Admitted answer) {
    if (answer.recommendation().isPresent()) {
      known.clear();
    }
    known.addAll(answer.managerIds());
    if (cluster.enabled() && !answer.managerIds().equals(managerIds)) {
      events.accept(
          new Event.ClusterManagerPresenceChanged(
              cluster.clusterId(),
              answer.managerIds(),
              without(answer.managerIds(), managerIds),
              without(managerIds, answer.managerIds()),
              answer.leaderId(),
              me,
              answer.now()));
    }
    if (cluster.enabled() && !answer.leaderId().equals(leaderId)) {
      events.accept(
          new Event.ClusterLeaderChanged(
              cluster.clusterId(), leaderId, answer.leaderId(), me, answer.now()));
    }
    managerIds = answer.managerIds();
    leaderId = answer.leaderId();
  }

  private static List<String> without(List<String> ids, List<String> others) {
    return ids.stream().filter(id -> !others.contains(id)).toList();
  }
}
