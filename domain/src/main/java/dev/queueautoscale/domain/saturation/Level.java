package dev.queueautoscale.domain.saturation;

/** What a pool got through while jobs waited for it. */
public record Level(double seconds, double slotSeconds, double jobs) {
  public static final Level NONE = new Level(0, 0, 0);

  Level plus(Level other) {
    return new Level(seconds + other.seconds, slotSeconds + other.slotSeconds, jobs + other.jobs);
  }

  /** The same rate, as evidence of no more than so many jobs. */
  Level atMost(double mostJobs) {
    double kept = mostJobs / Math.max(mostJobs, jobs);
    return new Level(seconds * kept, slotSeconds * kept, Math.max(0, jobs * kept));
  }

  boolean sameSizeAs(double slots, double spread) {
    return Math.max(slots / slots(), slots() / slots) <= spread;
  }

  /** Whether a pool can have measured it, as a damaged record may not have been. */
  boolean isSound() {
    return slots() >= 0.5 && slots() <= Long.MAX_VALUE && jobs >= 0;
  }

  double slots() {
    return seconds > 0 ? slotSeconds / seconds : 0;
  }

  /** Jobs a second. */
  double rate() {
    return seconds > 0 ? jobs / seconds : 0;
  }

  double jobSeconds() {
    return slotSeconds / Math.max(1, jobs);
  }

  /** A count varies by its root, so the true job time is hardly shorter than this. */
  double leastJobSeconds() {
    return slotSeconds / Math.pow(Math.sqrt(Math.max(0, jobs)) + 1, 2);
  }

  double mostJobSeconds() {
    return slotSeconds / Math.pow(Math.max(1, Math.sqrt(Math.max(0, jobs)) - 1), 2);
  }
}
