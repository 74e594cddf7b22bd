package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.sizing.Outlook;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import java.time.Duration;
import java.util.Optional;

/** A final decision, and what its target means for the SLA, unless the workload is blind. */
record AssessedDecision(WorkloadDecision sized, Optional<Outlook> outlook) {
  static AssessedDecision of(WorkloadDecision sized, Pools pools) {
    Sizer sizer = new Sizer(sized.settings());
    Duration sla = sized.settings().sla().target();
    return new AssessedDecision(
        sized,
        sized
            .state()
            .flatMap(
                state -> sized.reading().map(seen -> sizer.assess(state, seen, sized.target())))
            .map(outlook -> unattended(sized, pools) ? outlook.unattended(sla) : outlook));
  }

  /**
   * It may have no worker, or those planned don't run, or its only one is a crash loop's next try.
   */
  private static boolean unattended(WorkloadDecision sized, Pools pools) {
    int running = sized.workers().running();
    return sized.target() == 0
        || (running == 0 && sized.before() > 0)
        || (running == 1
            && pools.involved(sized.name()).stream()
                .anyMatch(member -> member.heartbeat().pool(sized.name()).crash().isPresent()));
  }

  String name() {
    return sized.name();
  }

  Optional<Measurements> measured() {
    return outlook.flatMap(any -> sized.state()).map(SizingState::measured);
  }

  /** What the next tick's sizing starts from. */
  Optional<SizingState> nextState() {
    return sized.state().map(state -> state.with(outlook.map(Outlook::state).orElse(state.sla())));
  }

  /** Present if the workload's standing against its SLA has changed in a way worth telling. */
  Optional<Event> slaEvent() {
    Duration sla = sized.settings().sla().target();
    return outlook
        .filter(seen -> seen.state() != seen.before())
        .map(
            seen ->
                switch (seen.state()) {
                  case BREACHED ->
                      new Event.SlaBreached(name(), seen.oldestAge().orElseThrow(), sla);
                  case AT_RISK -> new Event.SlaBreachPredicted(name(), seen.predictedWait(), sla);
                  case OK, UNKNOWN ->
                      seen.before() == SlaState.BREACHED
                          ? new Event.SlaRecovered(name(), sla)
                          : null;
                });
  }

  /** Whether this is no time to take a host away. */
  boolean strained() {
    return outlook.map(seen -> seen.state().troubled()).orElse(true)
        || sized.target() < sized.demand();
  }
}
