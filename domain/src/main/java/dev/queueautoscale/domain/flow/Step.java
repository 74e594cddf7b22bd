package dev.queueautoscale.domain.flow;

/**
 * What happened between the last two readings.
 *
 * @param busySeconds slot-seconds known to have been spent on jobs
 * @param departed jobs known to have been picked up
 * @param growth the change in the backlog
 * @param readySlots job slots that were past booting throughout
 * @param newSlots job slots that finished booting meanwhile
 * @param whole whether that is all the work, or jobs may have come and gone unseen
 * @param saturated whether a job waited throughout
 */
public record Step(
    double seconds,
    double busySeconds,
    double departed,
    long growth,
    long readySlots,
    long newSlots,
    boolean whole,
    boolean saturated) {
  public static final Step NONE = new Step(0, 0, 0, 0, 0, 0, true, false);
}
