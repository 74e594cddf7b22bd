package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.WorkloadSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** One workload's measures over one span. Its times never go backwards. */
final class Series {
  private static final float[] GAP = new Bucket().row();

  private final ChartRange span;
  private final RunLengthRows closed;
  private final long first;
  private long current;
  private Bucket open = new Bucket();

  Series(ChartRange span, Instant start) {
    this.span = span;
    this.closed = new RunLengthRows(span.buckets());
    this.first = span.bucketOf(start);
    this.current = first;
  }

  /**
   * Adds a sample.
   *
   * @param unbroken whether none was missed, so that buckets that fell between two are not a gap
   */
  void add(WorkloadSummary workload, Instant at, boolean unbroken) {
    long bucket = span.bucketOf(at);
    if (bucket > current) {
      closed.append(current, open.row());
      if (!unbroken && bucket > current + 1) {
        closed.append(current + 1, GAP);
      }
      current = bucket;
      open = new Bucket();
    }
    open.add(workload);
  }

  /** The curves, with their times moved back by {@code shift}. */
  Curves curves(Duration shift) {
    long from = Math.max(first, current - span.buckets() + 1);
    long step = span.step().toSeconds();
    return new Curves(
        Instant.ofEpochSecond(from * step).minus(shift),
        step,
        curve(ChartMetric.WAIT, from),
        curve(ChartMetric.ARRIVALS, from),
        curve(ChartMetric.FORECAST, from),
        curve(ChartMetric.BACKLOG, from),
        curve(ChartMetric.FAILURES, from),
        curve(ChartMetric.WORKERS, from),
        curve(ChartMetric.TARGET, from));
  }

  private List<Optional<Float>> curve(ChartMetric measure, long from) {
    int column = Bucket.MEASURES.indexOf(measure);
    return LongStream.rangeClosed(from, current)
        .mapToObj(bucket -> bucket == current ? open.row()[column] : closed.value(bucket, column))
        .map(value -> Optional.of(value).filter(known -> !known.isNaN()))
        .toList();
  }
}
