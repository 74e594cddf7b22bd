package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.BACKLOG_CHANCE;
import static dev.queueautoscale.domain.tuning.Constant.FRESH_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.FRESH_BUDGETS;

import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The fewest workers that pick up every cohort of waiting jobs within its budget.
 *
 * @param rate the jobs a second that are taken to be on their way
 */
record Deadlines(Supply supply, Margin margin, double rate) {
  /** The term of the cohort that needs the most, and the seconds that it has left. */
  record Need(Term term, double left) {}

  /** Empty if no job waits. */
  static Optional<Need> need(Measurements measured, Supply supply, Margin margin) {
    Pace pace = supply.pace();
    double oldest = Seconds.of(measured.oldestAge().orElse(Duration.ZERO));
    Deadlines deadlines = new Deadlines(supply, margin, rate(measured, oldest, supply));
    List<Cohorts.Cohort> cohorts = measured.waiting().cohorts();
    Optional<Need> most = Optional.empty();
    long ahead = 0;
    for (int i = 0; i < cohorts.size(); i++) {
      ahead += cohorts.get(i).jobs();
      // Overdue cohorts share one fresh deadline, so the last of them speaks for all.
      if (i + 1 == cohorts.size() || left(cohorts.get(i + 1), 0, measured.at(), pace) > 0) {
        double left = left(cohorts.get(i), i == 0 ? oldest : 0, measured.at(), pace);
        Term term = deadlines.termFor(ahead, left);
        if (most.isEmpty() || term.workers() > most.get().term().workers()) {
          most = Optional.of(new Need(term, left));
        }
      }
    }
    return most;
  }

  /**
   * The backlog gathered over the wait of its oldest job, which makes it the freshest measure of
   * rate. Jobs that came all at once are no rate.
   */
  private static double rate(Measurements measured, double oldest, Supply supply) {
    Pace pace = supply.pace();
    double gathered = (double) (measured.backlog() - measured.waiting().clump());
    double chance = pace.tuning().of(BACKLOG_CHANCE) * Math.sqrt(gathered + supply.ready());
    return Math.max(0, gathered - chance) / Math.max(1, oldest + pace.tick());
  }

  /** Less one tick, since the next chance to act is that far off. */
  private static double left(Cohorts.Cohort cohort, double leastAge, Instant now, Pace pace) {
    return pace.budget() - Math.max(leastAge, Seconds.between(cohort.first(), now)) - pace.tick();
  }

  private Term termFor(long jobs, double left) {
    Pace pace = supply.pace();
    // Where a new worker would come too late, aim for soon after: a breach must not ask for
    // infinity.
    double fresh =
        pace.boot()
            + Math.max(
                pace.tuning().of(FRESH_BUDGETS) * pace.budget(),
                pace.tuning().of(FRESH_BOOTS) * pace.boot());
    double seconds = Math.max(left, fresh);
    // By then, jobs that have yet to arrive will be due as well.
    long coming = Math.round(rate * Math.max(0, seconds - pace.budget()));
    double covered = margin.cover((double) (jobs + coming));
    double exact = supply.workersFor(covered, seconds);
    int workers = whole(exact);
    int kept = left < fresh ? keptFor(jobs, left) : 0;
    // A slot of its own for each job is certain, and needs no margin.
    int slotEach =
        whole(supply.ready() + Math.ceil((double) (jobs + coming) / supply.concurrency()));
    Duration job = Seconds.duration(pace.job());
    if (slotEach < Math.max(workers, kept)) {
      return new Term.SlotEach(slotEach, supply.ready(), jobs, coming, job);
    }
    return kept > workers
        ? new Term.Overdue(kept, jobs)
        : new Term.Deadline(
            workers,
            jobs,
            Math.round(covered) - jobs,
            Seconds.duration(seconds),
            left < fresh,
            job,
            (double) Math.round(covered) / exact);
  }

  /** Those of the present workers that the true deadline needs. */
  private int keptFor(long jobs, double left) {
    return left > 0
        ? whole(Math.min(supply.workers(), supply.workersFor(margin.cover((double) jobs), left)))
        : supply.workers();
  }

  private static int whole(double workers) {
    return (int) Math.ceil(workers - 1e-9);
  }
}
