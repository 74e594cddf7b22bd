package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.BACKLOG_CHANCE;
import static dev.queueautoscale.domain.tuning.Constant.FRESH_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.FRESH_BUDGETS;
import static dev.queueautoscale.domain.tuning.Constant.SHORTEST_RATE_SPAN;

import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The fewest workers that pick up every cohort of waiting jobs within its budget. */
final class Deadlines {
  private Deadlines() {}

  /** The term of the cohort that needs the most. */
  static Term.Deadline need(Measurements measured, Supply supply, Margin margin) {
    Pace pace = supply.pace();
    double oldest = Seconds.of(measured.oldestAge().orElse(Duration.ZERO));

    // The backlog gathered over the wait of its oldest job, which makes it the freshest measure of
    // rate.
    double rate =
        Math.max(
                0,
                (double) measured.backlog()
                    - pace.tuning().of(BACKLOG_CHANCE)
                        * Math.sqrt((double) measured.backlog() + supply.ready()))
            / Math.max(oldest + pace.tick(), pace.tuning().of(SHORTEST_RATE_SPAN) * pace.budget());
    List<Cohorts.Cohort> cohorts = measured.waiting().cohorts();
    long ahead = 0;
    int most = 0;
    long mostJobs = 0;
    double mostLeft = 0;
    for (int i = 0; i < cohorts.size(); i++) {
      ahead += cohorts.get(i).jobs();
      double left = left(cohorts.get(i), i == 0 ? oldest : 0, measured.at(), pace);
      // Overdue cohorts share one fresh deadline, so the last of them speaks for all.
      boolean spokenFor =
          i + 1 < cohorts.size() && left(cohorts.get(i + 1), 0, measured.at(), pace) <= 0;
      int workers = spokenFor ? 0 : workersFor(ahead, left, rate, supply, margin);
      if (workers > most) {
        most = workers;
        mostJobs = ahead;
        mostLeft = left;
      }
    }
    return new Term.Deadline(
        most, mostJobs, Seconds.duration(Math.max(0, mostLeft)), Seconds.duration(pace.job()));
  }

  /** Less one tick, since the next chance to act is that far off. */
  private static double left(Cohorts.Cohort cohort, double leastAge, Instant now, Pace pace) {
    return pace.budget() - Math.max(leastAge, Seconds.between(cohort.first(), now)) - pace.tick();
  }

  private static int workersFor(long jobs, double left, double rate, Supply supply, Margin margin) {
    Pace pace = supply.pace();
    // Where a new worker would come too late, aim for soon after: a breach must not ask for
    // infinity.
    double reachable =
        Math.max(
            left,
            pace.boot()
                + Math.max(
                    pace.tuning().of(FRESH_BUDGETS) * pace.budget(),
                    pace.tuning().of(FRESH_BOOTS) * pace.boot()));
    // By then, jobs that have yet to arrive will be due as well.
    double due = (double) jobs + rate * Math.max(0, reachable - pace.budget());
    double workers = supply.workersFor(margin.cover(due), reachable);
    if (left < reachable) {
      workers =
          Math.max(
              workers,
              left > 0
                  ? Math.min(supply.workers(), supply.workersFor(margin.cover((double) jobs), left))
                  : supply.workers());
    }
    // A slot of its own for each job is certain, and needs no margin.
    return (int)
        Math.min(Math.ceil(workers - 1e-9), supply.ready() + Math.ceil(due / supply.concurrency()));
  }
}
