package dev.queueautoscale.sim.trace;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Which columns of a trace hold what. Absent ones are -1.
 *
 * @param durationUnit seconds per unit of the duration column
 */
record Columns(int width, int time, int count, int duration, double durationUnit) {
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

  /** The columns, if this row is a header. */
  static Optional<Columns> of(List<String> cells) {
    List<String> names =
        cells.stream()
            .map(
                cell ->
                    cell.toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9]+", "_")
                        .replaceAll("^_|_$", ""))
            .toList();
    int time = find(names, TIMES);
    int count = find(names, COUNTS);
    int duration = find(names, DURATIONS);
    return time < 0
        ? Optional.empty()
        : Optional.of(
            new Columns(
                names.size(),
                time,
                count,
                duration,
                duration >= 0 && names.get(duration).endsWith("_ms") ? 0.001 : 1));
  }

  private static int find(List<String> names, List<String> wanted) {
    int found =
        wanted.stream().mapToInt(names::indexOf).filter(index -> index >= 0).findFirst().orElse(-1);
    if (found >= 0 && names.lastIndexOf(names.get(found)) != found) {
      throw new IllegalArgumentException(
          "has two columns named " + names.get(found) + "; keep one");
    }
    return found;
  }
}
