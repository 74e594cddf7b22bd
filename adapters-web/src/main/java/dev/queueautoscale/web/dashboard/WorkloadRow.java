package dev.queueautoscale.web.dashboard;

import static java.util.Comparator.comparingInt;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.MemberSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import java.util.Comparator;
import java.util.Optional;

/**
 * A workload in the list.
 *
 * @param currentWorkers absent, like the target, for a fleet that has never been read
 * @param longestWaiting the member with the oldest job, while a group is late or at risk
 * @param failing whether many of its jobs fail
 * @param saturated whether more workers would not help
 * @param unserved whether no host runs it
 * @param fleetStuck whether its remote fleet can't be read, changed or grown
 * @param blind whether its queues can't be read
 */
public record WorkloadRow(
    String name,
    SlaState slaState,
    double slaTargetSeconds,
    Optional<Double> oldestJobAge,
    boolean ageIsLowerBound,
    boolean ageIsEstimate,
    Optional<Long> pending,
    Optional<Integer> currentWorkers,
    Optional<Integer> targetWorkers,
    Optional<String> longestWaiting,
    boolean crashing,
    boolean failing,
    boolean saturated,
    boolean unserved,
    boolean fleetStuck,
    boolean blind,
    boolean paused,
    boolean pinned) {

  /** Healthy rows go by name, or they would swap places under the pointer at every poll. */
  static final Comparator<WorkloadRow> WORST_FIRST =
      comparingInt(WorkloadRow::rank)
          .thenComparingDouble(row -> -row.lateness())
          .thenComparing(WorkloadRow::name);

  static WorkloadRow of(WorkloadSummary workload) {
    return new WorkloadRow(
        workload.name(),
        workload.slaState(),
        workload.slaTargetSeconds(),
        workload.oldestJobAge(),
        workload.explanation().inputs().filter(Explanation.Inputs::ageIsLowerBound).isPresent(),
        workload.explanation().inputs().filter(Explanation.Inputs::ageIsEstimate).isPresent(),
        workload.pending(),
        Optional.of(workload.currentWorkers()).filter(any -> !workload.sizeUnknown()),
        Optional.of(workload.targetWorkers()).filter(any -> !workload.sizeUnknown()),
        longestWaiting(workload),
        !workload.crashingOn().isEmpty(),
        workload.failureSurge(),
        workload.saturation().isPresent(),
        workload.unserved().isPresent(),
        workload.workerTroubles().stream()
            .anyMatch(trouble -> trouble.kind() == Trouble.Kind.FLEET),
        workload.sourceError().isPresent(),
        workload.paused(),
        workload.pin().isPresent());
  }

  private static Optional<String> longestWaiting(WorkloadSummary workload) {
    return workload.members().stream()
        .filter(member -> workload.slaState().troubled())
        .max(Comparator.comparingDouble(member -> member.oldestJobAge().orElse(0.0)))
        .map(MemberSummary::queue);
  }

  private int rank() {
    if (slaState == SlaState.BREACHED) {
      return 0;
    } else if (crashing || failing || unserved || fleetStuck || slaState == SlaState.AT_RISK) {
      return 1;
    } else if (slaState == SlaState.UNKNOWN) {
      return 2;
    } else if (paused || pinned) {
      return 3;
    }
    return currentWorkers.orElse(0) > 0 || targetWorkers.orElse(0) > 0 ? 4 : 5;
  }

  private double lateness() {
    return slaState.troubled() ? oldestJobAge.orElse(0.0) / slaTargetSeconds : 0;
  }
}
