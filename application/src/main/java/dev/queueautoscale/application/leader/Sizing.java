package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.domain.checkpoint.Checkpoints;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The second step of leading: sizes each workload, from its last state or else its checkpoint. */
final class Sizing {
  private final CoordinationStore store;
  private final Faults faults;

  /** A workload has an entry once its checkpoint has been looked for. */
  private Map<String, Optional<SizingState>> states = new HashMap<>();

  Sizing(CoordinationStore store, Faults faults) {
    this.store = store;
    this.faults = faults;
  }

  /** Takes up the checkpoints of the workloads that are new to it, and returns them. */
  Map<String, Checkpoint> recall(List<ObservedWorkload> observed) {
    List<String> unknown =
        observed.stream()
            .map(each -> each.workload().name())
            .filter(name -> !states.containsKey(name))
            .toList();
    Map<String, Checkpoint> stored = unknown.isEmpty() ? Map.of() : store.checkpoints(unknown);
    unknown.forEach(
        name -> states.put(name, Optional.ofNullable(stored.get(name)).map(Checkpoints::restore)));
    return stored;
  }

  List<WorkloadDecision> size(List<ObservedWorkload> observed) {
    return observed.stream().map(this::size).toList();
  }

  /** A workload whose state can't be used starts afresh, and one that can't be sized is held. */
  private WorkloadDecision size(ObservedWorkload observed) {
    String name = observed.workload().name();
    Sizer sizer = new Sizer(observed.workload().settings());
    Optional<SizingState> state = states.getOrDefault(name, Optional.empty());
    Sizer.Result result =
        faults
            .attempt(
                name,
                "sizing from what was learned",
                () -> sizer.size(state, observed.observation()))
            .or(
                () ->
                    faults.attempt(
                        name,
                        "sizing afresh",
                        () -> sizer.size(Optional.empty(), observed.observation())))
            .orElseGet(() -> sizer.hold(observed.observation()));
    return new WorkloadDecision(
        observed,
        result.decision(),
        result.state(),
        result.decision().target(),
        OptionalInt.empty());
  }

  /** Keeps the states of these workloads, and forgets any others. */
  void keep(List<AssessedDecision> published) {
    states = new HashMap<>();
    published.forEach(each -> states.put(each.name(), each.nextState()));
  }

  void forget() {
    states.replaceAll((workload, state) -> Optional.empty());
  }
}
