package dev.queueautoscale.sim.trace;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Which columns of a trace hold what. Absent ones are -1. */
record CsvColumns(int width, int time, int count, int duration, boolean inMillis) {
  static final String EXPECTED =
      "second,arrivals (counts) or arrival_seconds,duration_seconds (jobs)";
  private static final List<String> TIMES =
      List.of(
          "arrival_seconds",
          "second",
          "arrival",
          "arrival_time",
          "arrived_at",
          "enqueued_at",
          "created_at",
          "timestamp",
          "time",
          "at",
          "seconds");
  private static final List<String> COUNTS = List.of("arrivals", "count", "jobs");
  private static final List<String> DURATIONS =
      List.of("duration_seconds", "duration_s", "duration", "job_seconds", "duration_ms");

  /** The columns, if this row names a time, as a header does. */
  static Optional<CsvColumns> of(List<String> cells) {
    List<String> names = cells.stream().map(CsvColumns::name).toList();
    int time = find(names, TIMES);
    int duration = find(names, DURATIONS);
    boolean millis = duration >= 0 && names.get(duration).endsWith("_ms");
    return Optional.of(new CsvColumns(names.size(), time, find(names, COUNTS), duration, millis))
        .filter(columns -> time >= 0);
  }

  boolean hasCounts() {
    return count >= 0;
  }

  boolean hasDurations() {
    return duration >= 0;
  }

  /** "Duration (ms)" is duration_ms. */
  private static String name(String cell) {
    return cell.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_").replaceAll("^_|_$", "");
  }

  private static int find(List<String> names, List<String> wanted) {
    Optional<String> name = wanted.stream().filter(names::contains).findFirst();
    if (name.isPresent() && Collections.frequency(names, name.get()) > 1) {
      throw new IllegalArgumentException("has two columns named " + name.get() + "; keep one");
    }
    return name.map(names::indexOf).orElse(-1);
  }
}
