package dev.queueautoscale.domain.deadline;

/**
 * The work that came in over some time: what was worked on, and what piled up. The two are kept
 * apart, so that a better estimate of job time corrects the past as well.
 */
public record Intake(double seconds, double busySeconds, double growth) {
  public static final Intake NONE = new Intake(0, 0, 0);

  Intake plus(Intake other) {
    return new Intake(
        seconds + other.seconds, busySeconds + other.busySeconds, growth + other.growth);
  }

  Intake times(double factor) {
    return new Intake(seconds * factor, busySeconds * factor, growth * factor);
  }

  /** Jobs that arrived. Noise can make it negative. */
  double jobs(double jobSeconds) {
    return busySeconds / jobSeconds + growth;
  }
}
