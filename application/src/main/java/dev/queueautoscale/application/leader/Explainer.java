package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.Explanation.Step;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.util.List;

/** Spells a decision out, and says what would help where the SLA can't be met. */
final class Explainer {
  private Explainer() {}

  static Explanation explain(AssessedDecision assessed, boolean crashing, List<Trouble> troubles) {
    Decision decision = assessed.sized().decision();
    return new Explanation(
        assessed.measured().map(measured -> inputs(assessed.sized(), measured)),
        decision.terms().stream().map(term -> new Step(term.workers(), term.describe())).toList(),
        decision.limits().stream()
            .map(limit -> new Step(limit.workers(), limit.describe()))
            .toList(),
        Remedies.of(assessed, crashing, troubles));
  }

  private static Explanation.Inputs inputs(WorkloadDecision sized, Measurements measured) {
    QueueReading reading = sized.reading().orElseThrow();
    return new Explanation.Inputs(
        Rounding.of(sized.decision().arrivals(), ArrivalEstimate::observed),
        Rounding.of(sized.decision().arrivals(), ArrivalEstimate::rate),
        Rounding.of(Seconds.of(measured.jobTime().withRunning())),
        measured.jobTime().measured(),
        Rounding.of(Seconds.of(measured.bootTime(sized.settings().spawn()))),
        sized.settings().workers().concurrency(),
        reading.oldestAge().filter(Age::atLeast).isPresent(),
        reading.oldestAge().filter(Age::estimated).isPresent(),
        reading.hints().delayed());
  }
}
