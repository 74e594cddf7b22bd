package dev.queueautoscale.application.platform;

import dev.queueautoscale.application.plan.Trouble;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A fleet as its platform shows it.
 *
 * @param size the count that is set
 * @param started the workers that exist and have not been told to stop
 * @param ready how many of those have booted, where the platform can tell
 * @param members one for each started or missing worker; none where they can't be told apart
 * @param markable whether we may choose among members of the same turn
 * @param grace how long the platform waits for a worker that it has told to stop
 * @param rollout present while workers are being replaced by another version
 * @param obstacle why further workers would not start
 */
public record FleetState(
    int size,
    int started,
    OptionalInt ready,
    int draining,
    List<Member> members,
    boolean markable,
    Optional<Duration> grace,
    Optional<Rollout> rollout,
    Optional<Trouble> obstacle) {

  /** How far a member has come. */
  public enum Stage {
    /** It has no process, and so no job. */
    PENDING,
    STARTED,
    READY
  }

  /**
   * One place in a fleet.
   *
   * @param name the host name that its worker sees
   * @param turn the platform removes members of a lower turn first
   */
  public record Member(String name, Stage stage, int turn, boolean marked) {
    /** A place for which the platform has yet to create a worker. */
    public static final Member MISSING = new Member("(missing)", Stage.PENDING, 0, false);
  }

  /** A rollout runs so many workers beyond the size, and so many percent of it. */
  public record Rollout(int extraWorkers, int extraPercent) {
    /** The largest size that stays within so many workers. */
    public int sizeWithin(int workers) {
      return (workers - extraWorkers) * 100 / (100 + extraPercent);
    }
  }

  /** One that shows only numbers. */
  public static FleetState counted(int workers, OptionalInt ready, int draining) {
    return new FleetState(
        workers,
        workers,
        ready,
        draining,
        List.of(),
        false,
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }
}
