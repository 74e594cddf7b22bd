package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.count.Figure.Precision;
import java.util.function.LongBinaryOperator;

/**
 * For how long a queue was watched, and how well. The others are parts of the first.
 *
 * @param partialMs in which jobs may have come and gone unseen
 * @param inferredMs in which pickups were read off the backlog's length and age, not counted
 * @param successesMs in which the source counted the jobs that succeeded
 * @param failuresMs in which it counted those that failed
 */
public record Coverage(
    long observedMs, long partialMs, long inferredMs, long successesMs, long failuresMs) {
  public static final Coverage NONE = new Coverage(0, 0, 0, 0, 0);

  /** A restart or a slow read must not cost a whole day's figures their mark. */
  private static final double NEGLIGIBLE = 0.01;

  Coverage combine(Coverage other, LongBinaryOperator each) {
    return new Coverage(
        each.applyAsLong(observedMs, other.observedMs),
        each.applyAsLong(partialMs, other.partialMs),
        each.applyAsLong(inferredMs, other.inferredMs),
        each.applyAsLong(successesMs, other.successesMs),
        each.applyAsLong(failuresMs, other.failuresMs));
  }

  /** Of two queues over the same time: no better than the worse one's. */
  Coverage beside(Coverage other) {
    long observed = Math.max(observedMs, other.observedMs);
    return new Coverage(
        observed,
        Math.max(partialMs - observedMs, other.partialMs - other.observedMs) + observed,
        Math.max(inferredMs, other.inferredMs),
        Math.min(successesMs, other.successesMs),
        Math.max(failuresMs, other.failuresMs));
  }

  /** Of the pickups and arrivals, in a stretch that had so much unobserved time besides. */
  public Precision pickups(long unobservedMs) {
    if (observedMs == 0 || matters(partialMs + unobservedMs)) {
      return Precision.AT_LEAST;
    }
    return inferred() ? Precision.ESTIMATE : Precision.EXACT;
  }

  /** Whether enough of it was read off the backlog that its counts and waits are estimates. */
  public boolean inferred() {
    return inferredMs > 0 && matters(inferredMs);
  }

  Precision successes(long unobservedMs) {
    if (outcomesCounted(unobservedMs)) {
      return Precision.EXACT;
    }
    return pickups(unobservedMs) == Precision.AT_LEAST ? Precision.AT_LEAST : Precision.ESTIMATE;
  }

  /** A source that doesn't count every outcome finds failures by the traces that most leave. */
  Precision failures(long unobservedMs) {
    if (failuresMs == 0) {
      return Precision.UNKNOWN;
    }
    return outcomesCounted(unobservedMs) && !matters(observedMs - failuresMs)
        ? Precision.EXACT
        : Precision.AT_LEAST;
  }

  private boolean outcomesCounted(long unobservedMs) {
    return successesMs > 0 && !matters(observedMs - successesMs + unobservedMs);
  }

  boolean matters(long ms) {
    return (double) ms > NEGLIGIBLE * (double) observedMs;
  }
}
