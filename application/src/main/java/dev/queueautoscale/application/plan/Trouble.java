package dev.queueautoscale.application.plan;

import java.util.List;
import java.util.OptionalLong;

/**
 * Something about a pool's workers that an operator should know.
 *
 * @param pid absent if it is about no one live worker
 * @param text a sentence, which names the host and the remedy
 * @param lastOutput of a worker that has died, with secrets masked
 */
public record Trouble(Kind kind, OptionalLong pid, String text, List<String> lastOutput) {
  public static Trouble ofFleet(String text) {
    return new Trouble(Kind.FLEET, OptionalLong.empty(), text, List.of());
  }

  /** What can be wrong. */
  public enum Kind {
    /** Workers keep dying, though not so young that their starts back off. */
    DEATHS,
    /** A worker takes no job while jobs wait. */
    STUCK,
    /** A worker works or drains for far longer than jobs take. */
    SLOW,
    /** Draining workers fill the places that waiting jobs need. */
    BLOCKING,
    /** A worker died of its stop signal in mid-job. */
    JOB_CUT,
    RESTART_HALTED,
    /** A fleet that others run can't be read, changed or grown. */
    FLEET,
    UNKNOWN
  }
}
