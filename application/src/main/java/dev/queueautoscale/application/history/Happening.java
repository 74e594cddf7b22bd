package dev.queueautoscale.application.history;

import java.time.Instant;
import java.util.Optional;

/**
 * An event in the history: a moment, or a state that lasted.
 *
 * @param workload absent if it concerns the whole cluster
 * @param ongoing whether it still held at {@code end}, when it was last recorded
 * @param from the workers before a change of target, and {@code to} those after it
 */
public record Happening(
    Kind kind,
    Optional<String> workload,
    Instant start,
    Instant end,
    boolean ongoing,
    String text,
    Optional<Integer> from,
    Optional<Integer> to) {
  private static final int LONGEST_TEXT = 300;

  /** These names are stored. */
  public enum Kind {
    SCALED,
    BREACH,
    CRASH,
    PAUSE,
    PIN,
    BLIND,
    RESTART,
    MANAGER
  }

  public Happening {
    if (text.codePointCount(0, text.length()) > LONGEST_TEXT) {
      text = text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT - 1)) + "…";
    }
  }

  public static Happening lasting(
      Kind kind, String workload, Window when, boolean ongoing, String text) {
    return new Happening(
        kind,
        Optional.of(workload),
        when.from(),
        when.to(),
        ongoing,
        text,
        Optional.empty(),
        Optional.empty());
  }

  static Happening inCluster(Kind kind, Instant at, String text) {
    return new Happening(
        kind, Optional.empty(), at, at, false, text, Optional.empty(), Optional.empty());
  }

  Happening ended() {
    return new Happening(kind, workload, start, end, false, text, from, to);
  }
}
