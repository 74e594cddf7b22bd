package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.sizing.Outlook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A sized workload with what its final target means for it. Both are absent while it is blind. */
record Judged(Sized sized, Optional<Outlook> outlook, Optional<Measurements> measured) {
  int target() {
    return sized.decision().target();
  }

  /** The decision, then any change of target, then any change against the SLA. */
  List<Event> events() {
    List<Event> events = new ArrayList<>();
    events.add(new Event.ScalingDecisionMade(sized.observation(), sized.decision()));
    if (target() != sized.before()) {
      events.add(
          new Event.WorkersScaled(
              sized.name(), sized.before(), target(), sized.decision().reason()));
    }
    outlook
        .filter(seen -> seen.state() != seen.before())
        .flatMap(this::slaEvent)
        .ifPresent(events::add);
    return events;
  }

  private Optional<Event> slaEvent(Outlook seen) {
    Duration sla = sized.workload().settings().sla().target();
    return switch (seen.state()) {
      case BREACHED ->
          Optional.of(new Event.SlaBreached(sized.name(), seen.oldestAge().orElseThrow(), sla));
      case AT_RISK ->
          Optional.of(new Event.SlaBreachPredicted(sized.name(), seen.predictedWait(), sla));
      case OK, UNKNOWN ->
          seen.before() == SlaState.BREACHED
              ? Optional.of(new Event.SlaRecovered(sized.name(), sla))
              : Optional.empty();
    };
  }

  /** Whether this is no time to take a host away. */
  boolean strained() {
    return outlook.map(seen -> seen.state().troubled()).orElse(true) || target() < sized.demand();
  }
}
