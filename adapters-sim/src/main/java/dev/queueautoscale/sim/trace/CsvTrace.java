package dev.queueautoscale.sim.trace;

import dev.queueautoscale.domain.time.Seconds;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads a trace of counts or of jobs, whose rows may be in any order. */
final class CsvTrace {
  private static final int MOST_COUNTS = 3_000_000;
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
    CsvColumns columns = rows.columns();
    if (columns.hasCounts() && columns.hasDurations()) {
      throw rows.problemWithHeader("has both counts and durations; keep " + CsvColumns.EXPECTED);
    }
    if (!columns.hasCounts() && !columns.hasDurations() && options.jobTime().isEmpty()) {
      throw rows.problemWithHeader(
          "names neither arrivals nor duration_seconds; add one, or give --job-seconds if each row is a job");
    }
    if ((!columns.hasCounts() && options.rate().isPresent())
        || (columns.hasDurations() && options.jobTime().isPresent())) {
      throw rows.problemWithHeader(
          "lists single jobs as they were; --rate is for counts, and --job-seconds for traces without durations");
    }
    rows.forEach(row -> span(row.time()));
    double origin = earliest >= EARLIEST_DATE && earliest <= latest ? earliest : 0;
    if (columns.hasCounts()) {
      counts(origin);
    } else {
      jobs(origin);
    }
    Instant start = origin == 0 ? GeneratedLoad.START : Seconds.instant(origin);
    return trace.build(start.plus(Seconds.duration(options.from())));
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
        row -> {
          double at = millis(row.time() - origin);
          if (row.duration() > LONGEST_SECONDS) {
            throw new IllegalArgumentException(
                "a job may take at most " + Trace.LONGEST.toDays() + " days");
          } else if (options.covers(at) && Double.isNaN(row.duration())) {
            generator.add(at - options.from());
          } else if (options.covers(at)) {
            trace.add(at - options.from(), row.duration());
          }
        });
  }

  private record Count(double start, double jobs, long line) {}

  private void counts(double origin) {
    List<Count> counts = new ArrayList<>();
    rows.forEach(
        row -> {
          double at = millis(row.time() - origin);
          if (options.covers(at)) {
            counts.add(new Count(at - options.from(), row.count(), row.line()));
          }
          if (counts.size() > MOST_COUNTS) {
            throw new IllegalArgumentException(
                "there may be at most " + MOST_COUNTS + " rows of counts; " + Trace.TAKE_A_PART);
          }
        });
    counts.sort(Comparator.comparingDouble(Count::start));
    double step = shortestStep(counts);
    double seconds = counts.get(counts.size() - 1).start() + step - counts.get(0).start();
    double scale = options.scale(counts.stream().mapToDouble(Count::jobs).sum(), seconds);
    counts.forEach(count -> generator.spread(count.start(), step, scale * count.jobs()));
  }

  /** How long each count lasts. Longer steps come from leaving out rows with no jobs. */
  private double shortestStep(List<Count> counts) {
    if (counts.size() < 2) {
      throw rows.problemWithHeader(
          "needs at least two rows of counts under it, to show how long each lasts");
    }
    double step = Double.POSITIVE_INFINITY;
    for (int i = 1; i < counts.size(); i++) {
      Count before = counts.get(i - 1);
      step = Math.min(step, counts.get(i).start() - before.start());
      if (step == 0) {
        throw rows.problem(
            counts.get(i).line(),
            "has the same time as line " + before.line() + "; keep one row for each time");
      }
    }
    return step;
  }

  private static double millis(double seconds) {
    return Math.rint(seconds * 1000) / 1000;
  }
}
