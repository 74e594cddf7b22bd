package dev.queueautoscale.application.leader;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.domain.checkpoint.Checkpoints;
import dev.queueautoscale.domain.count.Handover;
import dev.queueautoscale.domain.sizing.Outlook;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Knows when each workload's checkpoint is due. */
final class CheckpointTimer {
  private static final Duration WHILE_JOBS_WAIT = ofSeconds(5);

  /** With no job kept waiting there are no ages to lose, and the rest changes slowly. */
  private static final Duration WHILE_CALM = ofMinutes(2);

  private final Map<String, Instant> savedAt = new HashMap<>();
  private final Counting counting;

  /** Those whose checkpoint has counts, which mislead the next leader once they are old. */
  private final Set<String> savedWithCounts = new HashSet<>();

  CheckpointTimer(Counting counting) {
    this.counting = counting;
  }

  Map<String, Checkpoint> due(List<AssessedDecision> decisions, Instant now) {
    if (savedAt.size() > decisions.size()) {
      savedAt
          .keySet()
          .retainAll(decisions.stream().map(AssessedDecision::name).collect(Collectors.toSet()));
      savedWithCounts.retainAll(savedAt.keySet());
    }
    Map<String, Checkpoint> due = new HashMap<>();
    for (AssessedDecision each : decisions) {
      if (each.outlook().isPresent() && isDue(each, each.outlook().get(), now)) {
        List<Handover> counts = jobsWait(each) ? counting.handovers(each.name()) : List.of();
        due.put(each.name(), Checkpoints.of(each.nextState().orElseThrow(), counts));
      }
    }
    return due;
  }

  private boolean isDue(AssessedDecision each, Outlook outlook, Instant now) {
    // The offset keeps many calm workloads from all being saved in one tick.
    long offset = Math.floorMod(each.name().hashCode(), WHILE_CALM.toSeconds());
    Instant saved = savedAt.computeIfAbsent(each.name(), name -> now.minusSeconds(offset));
    boolean soon = jobsWait(each) || savedWithCounts.contains(each.name());
    // A change against the SLA is saved at once, so that the next leader doesn't announce it again.
    boolean news =
        outlook.state() != outlook.before()
            && (outlook.state().troubled() || outlook.before().troubled());
    return news || !now.isBefore(saved.plus(soon ? WHILE_JOBS_WAIT : WHILE_CALM));
  }

  private static boolean jobsWait(AssessedDecision each) {
    return each.measured().orElseThrow().step().saturated();
  }

  void saved(Map<String, Checkpoint> checkpoints, Instant now) {
    checkpoints.forEach(
        (workload, checkpoint) -> {
          savedAt.put(workload, now);
          savedWithCounts.remove(workload);
          if (!checkpoint.counting().isEmpty()) {
            savedWithCounts.add(workload);
          }
        });
  }
}
