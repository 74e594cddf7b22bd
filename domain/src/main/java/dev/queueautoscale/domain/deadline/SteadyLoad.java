package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.IDLE_CHANCE;
import static dev.queueautoscale.domain.tuning.Constant.LOAD_ROUNDING;
import static dev.queueautoscale.domain.tuning.Constant.SPARE_DEVIATIONS;

import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.time.Seconds;

/** Little's Law, with spare workers to the extent that a new one would come too late. */
final class SteadyLoad {
  private SteadyLoad() {}

  /** Under one slot's load, it asks for none: deadlines and lingering look after a trickle. */
  static Term.Steady need(
      double rate,
      Intake latest,
      boolean queueEmpty,
      Pace pace,
      Margin margin,
      WorkerSettings workers) {
    double load = rate * pace.job();
    if (queueEmpty && pace.slowness() == 0 && latest.seconds() > 0) {
      double busy = latest.busySeconds() / latest.seconds();
      load =
          Math.min(
              load, busy + pace.tuning().of(IDLE_CHANCE) * Math.sqrt(Math.min(load, busy + 1)));
    }
    double slots =
        load
            + pace.slowness()
                * pace.tuning().of(SPARE_DEVIATIONS)
                * margin.deviations()
                * Math.sqrt(load);
    return new Term.Steady(
        slots < 1 ? 0 : workers.workersFor(slots - pace.tuning().of(LOAD_ROUNDING)),
        rate,
        Seconds.duration(pace.job()));
  }
}
