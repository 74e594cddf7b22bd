package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.ABSORBED_WORKERS;
import static dev.queueautoscale.domain.tuning.Constant.SPARE_DEVIATIONS;

import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;

/** Little's Law, with spare workers to the extent that a new one would come too late. */
final class SteadyLoad {
  private SteadyLoad() {}

  /** Under one slot's load, it asks for none: deadlines and lingering look after a trickle. */
  static Term.Steady need(double rate, Pace pace, Margin margin, WorkerSettings pool) {
    Tuning tuning = pace.tuning();
    double load = rate * pace.job();
    double spare =
        pace.slowness() * tuning.of(SPARE_DEVIATIONS) * margin.deviations() * Math.sqrt(load);
    // The backlog absorbs less than half a worker's load, as far as there is time to react to it.
    double slots =
        load + spare - tuning.of(ABSORBED_WORKERS) * (1 - pace.slowness()) * pool.concurrency();
    int workers = load + spare < 1 ? 0 : Math.max(1, pool.workersFor(slots));
    return new Term.Steady(workers, rate, Seconds.duration(pace.job()), spare, pool.concurrency());
  }
}
