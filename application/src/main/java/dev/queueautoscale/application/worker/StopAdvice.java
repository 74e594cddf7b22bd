package dev.queueautoscale.application.worker;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * What a worker's pool knows that a stop plan with several steps should.
 *
 * @param hasJob whether it is known to have one
 * @param killAt when its shutdown timeout runs out
 * @param poolEnds whether all of its pool's workers are stopping
 * @param blind whether its store can't be read just now, so that more may soon be known
 * @param popPorts among them is that of the connection on which it pops jobs, if that is known
 */
public record StopAdvice(
    boolean hasJob,
    Optional<Instant> killAt,
    boolean poolEnds,
    boolean blind,
    LastPop lastPop,
    Set<Integer> popPorts) {
  public static final StopAdvice NONE =
      new StopAdvice(false, Optional.empty(), false, false, LastPop.UNKNOWN, Set.of());

  /** What its release does with the job of a pop that is open as it stops. */
  public enum LastPop {
    KEPT,
    DROPPED,
    UNKNOWN
  }
}
