package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.WorkloadSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** One workload's metrics over one range. Its times never go backwards. */
final class Series {
  private static final float[] GAP = new Bucket().row();

  private final ChartRange range;
  private final RunLengthRows closed;
  private final long first;
  private long current;
  private Bucket open = new Bucket();

  Series(ChartRange range, Instant start) {
    this.range = range;
    this.closed = new RunLengthRows(range.buckets());
    this.first = range.bucketOf(start);
    this.current = first;
  }

  /**
   * Adds a sample.
   *
   * @param unbroken whether none was missed, so that buckets that fell between two are not a gap
   */
  void add(WorkloadSummary workload, Instant at, boolean unbroken) {
    long bucket = range.bucketOf(at);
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
    long from = Math.max(first, current - range.buckets() + 1);
    long step = range.step().toSeconds();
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

  private List<Optional<Float>> curve(ChartMetric metric, long from) {
    int column = Bucket.METRICS.indexOf(metric);
    return LongStream.rangeClosed(from, current)
        .mapToObj(bucket -> bucket == current ? open.row()[column] : closed.value(bucket, column))
        .map(value -> Optional.of(value).filter(known -> !known.isNaN()))
        .toList();
  }
}
