package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.PROBE_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.PROBE_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.PROBE_STEP;

import dev.queueautoscale.domain.flow.Step;

/**
 * Guesses the work that a source without counters can't see. An empty queue says only "enough
 * workers", so less and less work is assumed, faster and faster, until jobs wait again.
 */
final class IdleProbe {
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
              - pace.tuning().of(PROBE_STEP)
                  * Math.sqrt(Math.max(1, load))
                  * Math.exp(
                      quietSeconds
                          / (pace.tuning().of(PROBE_BOOTS) * (pace.reaction() + pace.sleep())
                              + pace.tuning().of(PROBE_SECONDS)));
      double slots = quietSeconds == 0 ? readySlots : Math.min(readySlots, probed);
      busy = Math.max(busy, slots * step.seconds());
    }
    return new Intake(step.seconds(), busy, (double) step.growth());
  }
}
