package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Spells a decision out, and says what would help where the SLA can't be met. */
final class Explainer {
  private Explainer() {}

  static Explanation explain(AssessedDecision assessed, boolean crashing) {
    Decision decision = assessed.sized().decision();
    return new Explanation(
        assessed.measured().map(measured -> inputs(assessed.sized(), measured)),
        decision.terms().stream()
            .map(term -> new Explanation.Step(term.workers(), term.describe()))
            .toList(),
        decision.limits().stream()
            .map(limit -> new Explanation.Step(limit.workers(), limit.describe()))
            .toList(),
        remedies(assessed, crashing));
  }

  private static Explanation.Inputs inputs(WorkloadDecision sized, Measurements measured) {
    WorkloadSettings settings = sized.settings();
    QueueReading reading = sized.reading().orElseThrow();
    return new Explanation.Inputs(
        Rounding.of(sized.decision().arrivals(), ArrivalEstimate::observed),
        Rounding.of(sized.decision().arrivals(), ArrivalEstimate::rate),
        Rounding.of(Seconds.of(measured.jobTime().withRunning())),
        measured.jobTime().measured(),
        Rounding.of(Seconds.of(measured.bootTime(settings.spawn()))),
        settings.workers().concurrency(),
        reading.oldestAge().filter(Age::atLeast).isPresent(),
        reading.hints().delayed());
  }

  private static List<String> remedies(AssessedDecision assessed, boolean crashing) {
    List<String> remedies =
        new ArrayList<>(
            crashing
                ? List.of("Mend the worker, which keeps crashing; status shows its last output.")
                : List.of());
    int before = assessed.sized().decision().winner().workers();
    for (Limit limit : assessed.sized().decision().limits()) {
      if (limit.workers() < before) {
        remedy(limit, before, assessed).ifPresent(remedies::add);
      }
      before = limit.workers();
    }
    WorkloadSettings settings = assessed.sized().settings();
    Duration sla = settings.sla().target();
    assessed
        .measured()
        .map(measured -> measured.bootTime(settings.spawn()))
        .filter(boot -> boot.compareTo(sla) >= 0)
        .ifPresent(
            boot ->
                remedies.add(
                    "A worker takes "
                        + Seconds.text(boot)
                        + " to boot, so one started for a waiting job comes too late. Make the boot faster than "
                        + Seconds.text(sla)
                        + ", or raise workers.min."));
    if (settings.workers().sleep().compareTo(sla) >= 0) {
      remedies.add(
          "Idle workers sleep "
              + Seconds.text(settings.workers().sleep())
              + " between polls. Make that shorter than "
              + Seconds.text(sla)
              + ".");
    }
    assessed
        .sized()
        .reading()
        .filter(reading -> reading.takeable().backlog() < reading.backlog())
        .filter(
            reading -> assessed.outlook().filter(outlook -> outlook.state().troubled()).isPresent())
        .ifPresent(
            reading ->
                remedies.add(
                    "The framework has yet to release "
                        + Figures.count(reading.backlog() - reading.takeable().backlog(), "due job")
                        + " to workers. See that its scheduler runs."));
    return remedies;
  }

  private static Optional<String> remedy(Limit limit, int wanted, AssessedDecision assessed) {
    if (limit instanceof Limit.Maximum || limit instanceof Limit.Scheduled) {

      return Optional.of(
          "Raise "
              + (limit instanceof Limit.Maximum ? "workers.max" : "the schedule's max")
              + " from "
              + limit.workers()
              + ", or make jobs shorter."
              + needs(assessed));
    } else if (limit instanceof Limit.Capacity) {
      return Optional.of(
          "Add hosts with room for "
              + Figures.count(wanted - limit.workers(), "more worker")
              + ", or raise the values under limits.");
    } else if (limit instanceof Limit.Memory) {
      return Optional.of("Add memory or hosts, or raise limits.max_memory_percent.");
    } else if (limit instanceof Limit.Paused || limit instanceof Limit.Pinned) {
      return Optional.of(
          "Run resume to give it the " + Figures.count(wanted, "worker") + " that it needs.");
    }
    return limit instanceof Limit.Throttled
        ? Optional.of(
            "More workers would get no job. Lower the workers' prefetch, or raise the queue's own limit.")
        : Optional.empty();
  }

  private static String needs(AssessedDecision assessed) {
    Decision decision = assessed.sized().decision();
    if (assessed.measured().filter(measured -> measured.jobTime().measured()).isEmpty()) {
      return " How many it takes will show once jobs have finished.";
    }
    int steady =
        decision.terms().stream()
            .filter(Term.Steady.class::isInstance)
            .mapToInt(Term::workers)
            .max()
            .orElse(0);
    return (steady > 0 ? " The steady load needs " + steady + "." : "")
        + (decision.winner().workers() > steady
            ? " Catching up now would take " + decision.winner().workers() + "."
            : "");
  }
}
