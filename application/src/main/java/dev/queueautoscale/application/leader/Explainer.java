package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.Explanation.Step;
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
        decision.terms().stream().map(term -> new Step(term.workers(), term.describe())).toList(),
        decision.limits().stream()
            .map(limit -> new Step(limit.workers(), limit.describe()))
            .toList(),
        remedies(assessed, crashing));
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
        reading.hints().delayed());
  }

  private static List<String> remedies(AssessedDecision assessed, boolean crashing) {
    List<String> remedies = new ArrayList<>();
    if (crashing) {
      remedies.add("Mend the worker, which keeps crashing; status shows its last output.");
    }
    int before = assessed.sized().decision().winner().workers();
    for (Limit limit : assessed.sized().decision().limits()) {
      if (limit.workers() < before || limit.finding().isPresent()) {
        remedy(limit, before, assessed).ifPresent(remedies::add);
      }
      before = limit.workers();
    }
    WorkloadSettings settings = assessed.sized().settings();
    Duration sla = settings.sla().target();
    Duration boot =
        assessed.measured().map(known -> known.bootTime(settings.spawn())).orElse(Duration.ZERO);
    if (boot.compareTo(sla) >= 0) {
      remedies.add(
          "A worker takes %s to boot, so one started for a waiting job comes too late. Make the boot faster than %s, or raise workers.min."
              .formatted(Seconds.text(boot), Seconds.text(sla)));
    }
    if (settings.workers().sleep().compareTo(sla) >= 0) {
      remedies.add(
          "Idle workers sleep %s between polls. Make that shorter than %s."
              .formatted(Seconds.text(settings.workers().sleep()), Seconds.text(sla)));
    }
    long unreleased =
        assessed.sized().reading().map(all -> all.backlog() - all.takeable().backlog()).orElse(0L);
    List<String> notices = assessed.sized().observed().notices();
    remedies.addAll(notices);
    if (unreleased > 0
        && notices.isEmpty()
        && assessed.outlook().filter(seen -> seen.state().troubled()).isPresent()) {
      remedies.add(
          "The framework has yet to release %s to workers. See that its scheduler runs."
              .formatted(Figures.count(unreleased, "due job")));
    }
    return remedies;
  }

  private static Optional<String> remedy(Limit limit, int wanted, AssessedDecision assessed) {
    if (limit instanceof Limit.Maximum || limit instanceof Limit.Scheduled) {
      String key = limit instanceof Limit.Maximum ? "workers.max" : "the schedule's max";
      return Optional.of(
          "Raise %s from %s, or make jobs shorter.%s"
              .formatted(key, limit.workers(), needs(assessed)));
    } else if (limit instanceof Limit.Capacity) {
      String missing = Figures.count(wanted - limit.workers(), "more worker");
      return Optional.of(
          "Add hosts with room for " + missing + ", or raise the values under limits.");
    } else if (limit instanceof Limit.Memory) {
      return Optional.of("Add memory or hosts, or raise limits.max_memory_percent.");
    } else if (limit instanceof Limit.Paused || limit instanceof Limit.Pinned) {
      return Optional.of(
          "Run resume to give it the " + Figures.count(wanted, "worker") + " that it needs.");
    } else if (limit.finding().isPresent() && !(limit instanceof Limit.HeldBack)) {
      return Optional.of(
          "More workers would not help. Relieve what the jobs share and wait for, such as a database, a lock or a rate limit.");
    } else if (limit instanceof Limit.HeldBack) {
      return Optional.of(
          "More workers would get no job. Raise the concurrency or rate limit that holds jobs back, or see that the workers take from this queue.");
    } else if (limit instanceof Limit.Throttled) {
      return Optional.of(
          "More workers would get no job. Lower the workers' prefetch, or raise the queue's own limit.");
    }
    return Optional.empty();
  }

  private static String needs(AssessedDecision assessed) {
    if (assessed.measured().filter(measured -> measured.jobTime().measured()).isEmpty()) {
      return " How many it takes will show once jobs have finished.";
    }
    Decision decision = assessed.sized().decision();
    int steady =
        decision.terms().stream()
            .filter(Term.Steady.class::isInstance)
            .mapToInt(Term::workers)
            .sum();
    int most = decision.winner().workers();
    return (steady > 0 ? " The steady load needs " + steady + "." : "")
        + (most > steady ? " Catching up now would take " + most + "." : "");
  }
}
