package dev.queueautoscale.domain.flow;

/**
 * What a pool did over some stretch of time. All but {@code seconds} may be inferred.
 *
 * @param finished jobs that ended, failures included
 * @param busySeconds job-slot seconds known to be spent on jobs
 * @param slotSeconds job-slot seconds on offer
 */
public record Flow(
    double seconds, double finished, double failed, double busySeconds, double slotSeconds) {
  static final Flow NONE = new Flow(0, 0, 0, 0, 0);

  Flow plus(Flow other) {
    return new Flow(
        seconds + other.seconds,
        finished + other.finished,
        failed + other.failed,
        busySeconds + other.busySeconds,
        slotSeconds + other.slotSeconds);
  }

  Flow times(double factor) {
    return new Flow(
        seconds * factor,
        finished * factor,
        failed * factor,
        busySeconds * factor,
        slotSeconds * factor);
  }

  /** Jobs finished per second. */
  public double processingRate() {
    return seconds > 0 ? finished / seconds : 0;
  }

  public double failureShare() {
    return finished > 0 ? Math.min(1, failed / finished) : 0;
  }

  public double utilisation() {
    return slotSeconds > 0 ? Math.min(1, busySeconds / slotSeconds) : 0;
  }
}
