package dev.queueautoscale.sim.trace;

import dev.queueautoscale.domain.time.Seconds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads a trace of counts or of jobs, whose rows may be in any order. */
final class CsvTrace {
  private static final int MOST_BUCKETS = 3_000_000;
  private static final double LONGEST_SECONDS = Seconds.of(Trace.LONGEST);

  /** Times below this count from the trace's start; later ones are dates. */
  private static final double EARLIEST_DATE = 1e8;

  private final CsvRows rows;
  private final TraceOptions options;
  private final Trace.Builder trace = new Trace.Builder();
  private final JobGenerator generator;
  private double earliest = Double.POSITIVE_INFINITY;
  private double latest = Double.NEGATIVE_INFINITY;

  CsvTrace(Path file, TraceOptions options) {
    this.rows = new CsvRows(file);
    this.options = options;
    this.generator = new JobGenerator(trace, options.jobTimeOrUsual(), options.seed());
  }

  Trace read() {
    Columns columns = rows.columns();
    if (columns.count() >= 0 && columns.duration() >= 0) {
      throw rows.problemWithHeader("has both counts and durations; keep " + Columns.EXPECTED);
    }
    if (columns.count() < 0 && columns.duration() < 0 && options.jobTime().isEmpty()) {
      throw rows.problemWithHeader(
          "names neither arrivals nor duration_seconds; add one, or give --job-seconds if each row is a job");
    }
    if ((columns.count() < 0 && options.rate().isPresent())
        || (columns.duration() >= 0 && options.jobTime().isPresent())) {
      throw rows.problemWithHeader(
          "lists single jobs as they were; --rate is for counts, and --job-seconds for traces without durations");
    }
    rows.forEach((line, time, count, duration) -> span(time));
    double origin = earliest >= EARLIEST_DATE && earliest <= latest ? earliest : 0;
    if (columns.count() >= 0) {
      counts(origin);
    } else {
      jobs(origin);
    }
    return trace.build(
        (origin == 0 ? GeneratedLoad.START : Seconds.instant(origin))
            .plus(Seconds.duration(options.from())));
  }

  private void span(double time) {
    earliest = Math.min(earliest, time);
    latest = Math.max(latest, time);
    if (latest > 1e11 || (earliest < EARLIEST_DATE && latest >= EARLIEST_DATE)) {
      throw new IllegalArgumentException(
          "times must all be seconds from the start, or all dates in ISO, Unix seconds or Unix milliseconds");
    }
  }

  private void jobs(double origin) {
    rows.forEach(
        (line, time, count, duration) -> {
          double at = millis(time - origin);
          if (duration > LONGEST_SECONDS) {
            throw new IllegalArgumentException(
                "a job may take at most " + Trace.LONGEST.toDays() + " days");
          } else if (options.covers(at) && Double.isNaN(duration)) {
            generator.add(at - options.from());
          } else if (options.covers(at)) {
            trace.add(at - options.from(), duration);
          }
        });
  }

  private record Bucket(double start, double jobs, long line) {}

  private void counts(double origin) {
    List<Bucket> buckets = new ArrayList<>();
    rows.forEach(
        (line, time, count, duration) -> {
          if (options.covers(millis(time - origin))
              && buckets.add(new Bucket(millis(time - origin) - options.from(), count, line))
              && buckets.size() > MOST_BUCKETS) {
            throw new IllegalArgumentException(
                "there may be at most "
                    + MOST_BUCKETS
                    + " rows of counts; take a part with --from and --seconds");
          }
        });
    buckets.sort(Comparator.comparingDouble(Bucket::start));
    double width = width(buckets);
    double total = buckets.stream().mapToDouble(Bucket::jobs).sum();
    double seconds = buckets.get(buckets.size() - 1).start() + width - buckets.get(0).start();
    double scale =
        options.rate().isPresent() && total > 0
            ? options.rate().getAsDouble() * seconds / total
            : 1;
    buckets.forEach(bucket -> generator.spread(bucket.start(), width, scale * bucket.jobs()));
  }

  /** The shortest step, since rows with no jobs are often left out. */
  private double width(List<Bucket> buckets) {
    if (buckets.size() < 2) {
      throw rows.problemWithHeader(
          "needs at least two rows of counts under it, to show how long each lasts");
    }
    double width = Double.POSITIVE_INFINITY;
    for (int i = 1; i < buckets.size(); i++) {
      width = Math.min(width, buckets.get(i).start() - buckets.get(i - 1).start());
      if (width == 0) {
        throw rows.problem(
            buckets.get(i).line(),
            "has the same time as line "
                + buckets.get(i - 1).line()
                + "; keep one row for each time");
      }
    }
    return width;
  }

  private static double millis(double seconds) {
    return Math.rint(seconds * 1000) / 1000;
  }
}
