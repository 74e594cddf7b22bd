package dev.queueautoscale.domain.count;

import java.util.function.LongBinaryOperator;

/**
 * What a queue's jobs did over some stretch of time. Each attempt at a job counts.
 *
 * @param done jobs that ended, less those known to have failed
 */
public record Counts(Coverage coverage, long arrived, Pickups pickups, long done, long failed) {
  public static final Counts NONE = new Counts(Coverage.NONE, 0, Pickups.NONE, 0, 0);

  /** With those of another stretch. */
  public Counts plus(Counts other) {
    return combine(other, Long::sum);
  }

  /** With those of another queue over the same stretch. */
  public Counts beside(Counts other) {
    Counts sum = plus(other);
    return new Counts(
        coverage.beside(other.coverage), sum.arrived, sum.pickups, sum.done, sum.failed);
  }

  Counts combine(Counts other, LongBinaryOperator each) {
    return new Counts(
        coverage.combine(other.coverage, each),
        each.applyAsLong(arrived, other.arrived),
        pickups.combine(other.pickups, each),
        each.applyAsLong(done, other.done),
        each.applyAsLong(failed, other.failed));
  }

  Counts withOutcomesOf(Counts other) {
    return new Counts(
        new Coverage(
            coverage.observedMs(),
            coverage.partialMs(),
            coverage.inferredMs(),
            other.coverage.successesMs(),
            other.coverage.failuresMs()),
        arrived,
        pickups,
        other.done,
        other.failed);
  }
}
