package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.MemberSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.domain.count.Handover;
import dev.queueautoscale.domain.count.Tally;
import dev.queueautoscale.domain.count.WorkloadTally;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Counts each workload's jobs, on from where the last leader stopped. Its totals advance whether or
 * not a tick is published, since the jobs ran all the same.
 */
final class Counting {
  private record Key(String workload, String queue) {}

  private final CoordinationStore store;
  private final Faults faults;
  private Map<String, WorkloadTally> tallies = Map.of();
  private boolean begun;

  Counting(CoordinationStore store, Faults faults) {
    this.store = store;
    this.faults = faults;
  }

  /** The {@code stored} checkpoints are those of the workloads that are new in this term. */
  void count(List<ObservedWorkload> observed, Map<String, Checkpoint> stored) {
    Map<Key, Tally.Published> published = begun ? Map.of() : lastPublished();
    begun = true;
    Map<String, WorkloadTally> next = new HashMap<>();
    for (ObservedWorkload each : observed) {
      String name = each.workload().name();
      List<Handover> handovers =
          Optional.ofNullable(stored.get(name)).map(Checkpoint::counting).orElse(List.of());
      faults
          .attempt(name, "counting its jobs", () -> count(each, published, handovers))
          .ifPresent(tally -> next.put(name, tally));
    }
    tallies = next;
  }

  private WorkloadTally count(
      ObservedWorkload observed, Map<Key, Tally.Published> published, List<Handover> handovers) {
    Workload workload = observed.workload();
    Observation seen = observed.observation();
    List<String> members = workload.kind() == Workload.Kind.GROUP ? workload.queues() : List.of();
    WorkloadTally tally = tallies.get(workload.name());
    if (tally == null || !tally.queues().equals(members)) {
      tally =
          new WorkloadTally(
              members,
              queue -> Optional.ofNullable(published.get(new Key(workload.name(), queue))),
              handovers,
              seen.at());
    }
    if (seen.reading().isEmpty()) {
      tally.missed(seen.at(), observed.sourceError().isPresent());
    } else {
      long slots = (long) seen.workers().live() * workload.settings().workers().concurrency();
      Duration sla = workload.settings().sla().target();
      tally.read(seen.reading().get(), observed.members(), seen.at(), sla, slots);
    }
    return tally;
  }

  private Map<Key, Tally.Published> lastPublished() {
    Map<Key, Tally.Published> found = new HashMap<>();
    try {
      store.summary().ifPresent(summary -> collect(summary, found));
    } catch (StoreException e) {
      // Counting starts from the checkpoints or from zero, which readers expect.
      return Map.of();
    }
    return found;
  }

  private static void collect(ClusterSummary summary, Map<Key, Tally.Published> found) {
    for (WorkloadSummary workload : summary.workloads()) {
      workload
          .totalsByQueue()
          .forEach(
              (queue, total) ->
                  found.put(
                      new Key(workload.name(), queue),
                      new Tally.Published(total, summary.generatedAt())));
    }
  }

  List<Handover> handovers(String workload) {
    return Optional.ofNullable(tallies.get(workload))
        .map(WorkloadTally::handovers)
        .orElse(List.of());
  }

  WorkloadSummary.Counted summary(Workload workload) {
    WorkloadTally tally = tallies.get(workload.name());
    if (tally == null) {
      return WorkloadSummary.Counted.NONE;
    }
    Duration sla = workload.settings().sla().target();
    List<MemberSummary> members = new ArrayList<>();
    for (int i = 0; i < tally.members().size(); i++) {
      Tally member = tally.members().get(i);
      Optional<Age> age = member.oldestAge();
      members.add(
          new MemberSummary(
              tally.queues().get(i),
              member.latest().map(QueueReading::backlog),
              Rounding.of(age.map(Age::duration), Seconds::of),
              age.filter(Age::atLeast).isPresent(),
              tally.overdue(i, sla),
              member.lastMinute(),
              member.total()));
    }
    return new WorkloadSummary.Counted(
        tally.overdue(sla),
        tally.whole().lastMinute(),
        Optional.of(tally.whole().total()),
        members);
  }
}
