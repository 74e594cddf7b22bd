package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.decision.Shortage;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.RecentFlow;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Says what would help where the SLA can't be met, beginning with what holds the pool now. */
final class Remedies {
  /** In a minute. Fewer may be chance. */
  private static final int FEWEST_FAILURES = 10;

  private final AssessedDecision assessed;
  private final WorkloadDecision sized;
  private final List<String> remedies = new ArrayList<>();

  /** A higher maximum is poor advice while workers take no jobs. */
  private boolean stuck;

  private Remedies(AssessedDecision assessed) {
    this.assessed = assessed;
    this.sized = assessed.sized();
  }

  static List<String> of(AssessedDecision assessed, boolean crashing, List<Trouble> troubles) {
    Remedies found = new Remedies(assessed);
    if (crashing) {
      found.add(Remedy.MEND_WORKER);
    }
    found.stuck =
        troubles.stream().anyMatch(trouble -> trouble.kind() == Trouble.Kind.STUCK)
            && assessed.sized().decision().finding().isEmpty();
    if (found.stuck) {
      found.add(Remedy.END_STUCK_WORKER);
    }
    found.forLimits();
    found.forDelays();
    return found.remedies;
  }

  /** Lifting a limit does nothing while a later one holds the pool lower still. */
  private void forLimits() {
    Decision decision = sized.decision();
    List<Limit> limits = decision.limits();
    int needed = decision.winner().workers();
    for (int i = limits.size() - 1; i >= 0; i--) {
      Limit limit = limits.get(i);
      int before = i == 0 ? needed : limits.get(i - 1).workers();
      boolean holds = limit.workers() == decision.target() && limit.workers() <= before;
      if (limit instanceof Limit.Draining draining) {
        add(
            Remedy.OUTGROW_DRAINING,
            sized.bounds().max(),
            Figures.count(draining.draining(), "draining worker"));
      } else if (limit.finding().isPresent() && limit.workers() <= decision.target()) {
        add(limit instanceof Limit.HeldBack ? Remedy.LIFT_JOB_LIMIT : Remedy.RELIEVE_SHARED);
      } else if (holds && limit.workers() < Math.max(needed, before)) {
        lift(limit, limit.workers() < before ? before : needed);
      }
    }
  }

  private void lift(Limit limit, int wanted) {
    if (limit instanceof Limit.Maximum || limit instanceof Limit.Scheduled) {
      String key = limit instanceof Limit.Maximum ? "workers.max" : "the schedule's max";
      if (mostJobsFail()) {
        add(Remedy.MEND_JOBS, key, limit.workers());
      } else if (sized.state().filter(state -> state.limit().suspected()).isPresent()) {
        add(Remedy.RAISE_MAX_UNLESS_CROWDED, key, limit.workers());
      } else if (!stuck) {
        add(Remedy.RAISE_MAX, key, limit.workers(), needs());
      }
    } else if (limit instanceof Limit.Capacity cut) {
      makeRoom(cut.shortage(), wanted - cut.workers());
    } else if (limit instanceof Limit.Memory) {
      add(Remedy.ADD_MEMORY);
    } else if (limit instanceof Limit.Unserved unserved) {
      add(Remedy.LABEL_HOST, String.join(",", unserved.requires()));
    } else if (limit instanceof Limit.Paused || limit instanceof Limit.Pinned) {
      add(Remedy.RESUME, Figures.count(wanted, "worker"));
    } else if (limit instanceof Limit.Throttled) {
      add(Remedy.LOWER_PREFETCH);
    }
  }

  private boolean mostJobsFail() {
    return assessed
        .measured()
        .map(measured -> measured.recent().over(RecentFlow.WINDOW))
        .filter(flow -> flow.failed() >= Math.max(FEWEST_FAILURES, flow.finished() / 2))
        .isPresent();
  }

  private void makeRoom(Shortage shortage, int missing) {
    boolean capped = !shortage.capKeys().isEmpty();
    if (capped) {
      add(Remedy.RAISE_CAPS, String.join(" and ", shortage.capKeys()));
    }
    if (shortage.hostsFull()) {
      List<String> labels = sized.settings().sharing().requires();
      List<String> keys = shortage.hostKeys();
      add(
          Remedy.ADD_ROOM,
          capped ? "Also add" : "Add",
          labels.isEmpty() ? "" : " labelled " + String.join(",", labels),
          Figures.count(missing, "more worker"),
          keys.isEmpty() ? "" : ", or raise " + String.join(" or ", keys));
    }
    shortage.rivals().yielding().ifPresent(rival -> add(Remedy.RAISE_PRIORITY, rival));
  }

  private void forDelays() {
    WorkloadSettings settings = sized.settings();
    Duration sla = settings.sla().target();
    Duration boot =
        assessed.measured().map(known -> known.bootTime(settings.spawn())).orElse(Duration.ZERO);
    if (boot.compareTo(sla) >= 0) {
      add(Remedy.QUICKEN_BOOT, Seconds.text(boot), Seconds.text(sla));
    }
    if (settings.workers().sleep().compareTo(sla) >= 0) {
      add(Remedy.SHORTEN_SLEEP, Seconds.text(settings.workers().sleep()), Seconds.text(sla));
    }
    long unreleased =
        sized.reading().map(all -> all.backlog() - all.takeable().backlog()).orElse(0L);
    List<String> notices = sized.observed().notices();
    remedies.addAll(notices);
    if (unreleased > 0
        && notices.isEmpty()
        && assessed.outlook().filter(seen -> seen.state().troubled()).isPresent()) {
      add(Remedy.RUN_SCHEDULER, Figures.count(unreleased, "due job"));
    }
  }

  private String needs() {
    if (assessed.measured().filter(measured -> measured.jobTime().measured()).isEmpty()) {
      return " How many it takes will show once jobs have finished.";
    }
    Decision decision = sized.decision();
    int steady =
        decision.terms().stream()
            .filter(Term.Steady.class::isInstance)
            .mapToInt(Term::workers)
            .sum();
    int most = decision.winner().workers();
    return (steady > 0 ? " The steady load needs " + steady + "." : "")
        + (most > steady ? " Catching up now would take " + most + "." : "");
  }

  private void add(Remedy remedy, Object... figures) {
    remedies.add(remedy.with(figures));
  }
}
