package dev.queueautoscale.drivers.api;

/**
 * Something in a worker's command that works against scaling.
 *
 * @param losesJobs whether stopping such a worker would kill its job, which rules the command out
 */
public record Trap(boolean losesJobs, String text) {
  public static Trap fatal(String text) {
    return new Trap(true, text);
  }

  public static Trap warning(String text) {
    return new Trap(false, text);
  }
}
