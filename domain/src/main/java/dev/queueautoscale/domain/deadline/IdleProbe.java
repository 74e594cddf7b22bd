package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.flow.Step;

/**
 * Guesses the work that a source without counters can't see. An empty queue says only "enough
 * workers", so less and less work is assumed, faster and faster, until jobs wait again.
 */
final class IdleProbe {
  /** A pool whose queue is empty has idle slots in the order of √slots. */
  private static final double IDLE_DEVIATIONS = 0.6;

  /** The first guess lies this many √load below the load last known. */
  private static final double FIRST_STEP = 0.2;

  /** The step grows by a factor e in these boots plus these seconds: a wrong guess costs a boot. */
  private static final double PATIENCE_BOOTS = 4;

  private static final double PATIENCE_SECONDS = 7;

  private IdleProbe() {}

  /**
   * The intake of one step.
   *
   * @param load the slots that arrivals were last thought to keep busy
   * @param quietSeconds since a job was last seen to wait for a busy pool
   */
  static Intake intake(Step step, double readySlots, double load, double quietSeconds, Pace pace) {
    double busy = step.busySeconds();
    if (!step.whole()) {
      double probed =
          load
              - FIRST_STEP
                  * Math.sqrt(Math.max(1, load))
                  * Math.exp(quietSeconds / (PATIENCE_BOOTS * pace.boot() + PATIENCE_SECONDS));
      double slots =
          quietSeconds == 0
              ? readySlots
              : Math.min(readySlots - IDLE_DEVIATIONS * Math.sqrt(readySlots), probed);
      busy = Math.max(busy, slots * step.seconds());
    }
    return new Intake(step.seconds(), busy, (double) step.growth());
  }
}
