package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.time.Seconds;

/** Little's Law, with spare workers to the extent that a new one would come too late. */
final class SteadyLoad {
  /** Square-root staffing: with this many √load spare, few jobs wait at all. */
  private static final double SPARE_DEVIATIONS = 1.2;

  /** Chance leaves up to about this many √load idle. More than that, and the load has gone. */
  private static final double CHANCE_DEVIATIONS = 2.5;

  /** Taken off the load, so that 4.05 is not a fifth worker. */
  private static final double ROUNDING = 0.1;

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
      load = Math.min(load, busy + CHANCE_DEVIATIONS * Math.sqrt(Math.min(load, busy + 1)));
    }
    double slots =
        load + pace.slowness() * SPARE_DEVIATIONS * margin.deviations() * Math.sqrt(load);
    return new Term.Steady(
        slots < 1 ? 0 : workers.workersFor(slots - ROUNDING), rate, Seconds.duration(pace.job()));
  }
}
