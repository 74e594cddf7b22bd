package dev.queueautoscale.application.leader;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.share.Rank;
import dev.queueautoscale.domain.sizing.SizingState;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A workload's decision, as it passes through the steps of a tick.
 *
 * @param state what sizing has learned, this observation included
 * @param demand the target before capacity caps it
 * @param pinnedAt present while an operator's pin sets the target
 */
record WorkloadDecision(
    ObservedWorkload observed,
    Decision decision,
    Optional<SizingState> state,
    int demand,
    OptionalInt pinnedAt) {
  static final Comparator<WorkloadDecision> BY_RANK =
      Comparator.comparing(WorkloadDecision::rank).thenComparing(WorkloadDecision::name);

  String name() {
    return observed.workload().name();
  }

  /** Whether others run its workers. */
  boolean remote() {
    return observed.fleet().isPresent();
  }

  int target() {
    return decision.target();
  }

  int before() {
    return observed.before();
  }

  Optional<QueueReading> reading() {
    return observed.observation().reading();
  }

  WorkloadSettings settings() {
    return observed.workload().settings();
  }

  Rank rank() {
    return new Rank(settings().sharing().priority(), settings().sla().target());
  }

  WorkerCounts workers() {
    return observed.observation().workers();
  }

  /** With any schedule applied. */
  WorkerSettings bounds() {
    return settings().workersAt(observed.observation().at());
  }

  /**
   * Whether no order, ceiling or lack of room has cut the pool, so that its workers may finish in
   * their own time.
   */
  boolean followsLoad(int granted) {
    return granted >= Math.min(decision.winner().workers(), bounds().max())
        && before() <= bounds().max()
        && decision.limits().stream()
            .noneMatch(limit -> limit instanceof Limit.Paused || limit instanceof Limit.Pinned);
  }

  WorkloadDecision limitedBy(Limit limit) {
    return new WorkloadDecision(observed, decision.limitedBy(limit), state, demand, pinnedAt);
  }

  /** A limit that leaves the target as it is. */
  WorkloadDecision noting(Limit limit) {
    return new WorkloadDecision(observed, decision.overruledBy(limit), state, demand, pinnedAt);
  }

  /** A limit that more hosts would not lift, so it changes the demand too. */
  WorkloadDecision overruledBy(Limit limit) {
    return new WorkloadDecision(
        observed, decision.overruledBy(limit), state, limit.workers(), pinnedAt);
  }

  WorkloadDecision pinned(int workers, boolean atMost) {
    Decision pinned = decision.overruledBy(new Limit.Pinned(workers, atMost));
    return new WorkloadDecision(observed, pinned, state, workers, OptionalInt.of(workers));
  }
}
