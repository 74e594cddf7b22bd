package dev.queueautoscale.sim.trace;

import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.observation.ObservationReader;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Rebuilds a queue's arrivals from a recording, with the manager's own inference. */
final class RecordedTrace {
  private static final double NOTABLY_HIDDEN = 0.1;

  private final Path file;
  private final TraceOptions options;
  private final WorkloadSettings settings;
  private final Consumer<String> warnings;
  private Optional<String> queue;
  private final boolean queueWasNamed;

  /** What one reading added. */
  private interface Handler {
    void step(double from, Measurements measured, int workers);
  }

  RecordedTrace(
      Path file,
      Optional<String> queue,
      TraceOptions options,
      WorkloadSettings settings,
      Consumer<String> warnings) {
    this.file = file;
    this.queue = queue;
    this.queueWasNamed = queue.isPresent();
    this.options = options;
    this.settings = settings;
    this.warnings = warnings;
  }

  Trace read() {
    Totals totals = new Totals();
    Instant start = scan(warnings, (from, measured, workers) -> totals.add(measured, workers));
    Duration jobTime =
        options
            .jobTime()
            .or(totals::jobTime)
            .orElseThrow(
                () ->
                    new BadInputException(
                        file
                            + ": the recording does not show how long jobs take; give --job-seconds"));
    if (totals.hiddenSeconds > NOTABLY_HIDDEN * totals.seconds) {
      warnings.accept(
          file
              + ": for "
              + Math.round(100 * totals.hiddenSeconds / totals.seconds)
              + "% of the time, workers kept the queue empty and the source counted nothing, so the load is understated");
    }
    double scale =
        options.rate().isPresent() && totals.jobs > 0
            ? options.rate().getAsDouble() * totals.seconds / totals.jobs
            : 1;
    Trace.Builder trace = new Trace.Builder();
    JobGenerator generator = new JobGenerator(trace, jobTime, options.seed());
    scan(
        warning -> {},
        (from, measured, workers) ->
            generator.spread(from, measured.step().seconds(), scale * arrivals(measured)));
    return trace.build(start);
  }

  /** Jobs found waiting at the first reading arrive at its moment. */
  private static double arrivals(Measurements measured) {
    Step step = measured.step();
    return measured.recent().steps().isEmpty()
        ? (double) measured.backlog()
        : step.departed() + (double) step.growth();
  }

  private Instant scan(Consumer<String> warn, Handler handler) {
    try (InputStream in = Files.newInputStream(file)) {
      ObservationReader reader = new ObservationReader(in, file.toString(), warn);
      Measurements measured = null;
      Instant origin = null;
      for (Optional<Observation> next = reader.next(); next.isPresent(); next = reader.next()) {
        Observation seen = next.get();
        if (!isOurs(seen, reader) || seen.reading().isEmpty()) {
          continue;
        }
        if (measured != null && seen.at().isBefore(measured.at())) {
          throw reader.problem("at goes back in time; sort the lines, or keep one run");
        }
        origin = origin == null ? seen.at() : origin;
        measured =
            measured == null
                ? Measurements.first(seen, seen.reading().get().takeable(), settings)
                : measured.next(seen, seen.reading().get().takeable(), settings);
        double from = Math.max(0, Seconds.between(origin, seen.at()) - measured.step().seconds());
        if (options.covers(from)) {
          handler.step(from - options.from(), measured, seen.workers().running());
        }
      }
      if (origin == null) {
        throw new BadInputException(
            file
                + ": has no readings"
                + queue.map(name -> " of the queue '" + Text.plain(name) + "'").orElse(""));
      }
      return origin.plus(Seconds.duration(options.from()));
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }

  private boolean isOurs(Observation seen, ObservationReader reader) {
    queue = queue.or(() -> Optional.of(seen.workload()));
    boolean ours = queue.equals(Optional.of(seen.workload()));
    if (!ours && !queueWasNamed) {
      throw reader.problem(
          Text.plain(
              "has both '"
                  + queue.orElseThrow()
                  + "' and '"
                  + seen.workload()
                  + "'; choose one with --queue"));
    }
    return ours;
  }

  private static final class Totals {
    private double seconds;
    private double hiddenSeconds;
    private double jobs;
    private double timedJobs;
    private double timedWork;

    void add(Measurements measured, int workers) {
      Step step = measured.step();
      seconds += step.seconds();
      hiddenSeconds +=
          step.whole() || workers == 0 || measured.latest().counters().completed().isPresent()
              ? 0
              : step.seconds();
      jobs += arrivals(measured);
      if (measured.jobTime().measured()) {
        timedJobs += step.departed();
        timedWork += step.departed() * Seconds.of(measured.jobTime().ofFinished());
      }
    }

    Optional<Duration> jobTime() {
      return timedJobs > 0
          ? Optional.of(Seconds.duration(timedWork / timedJobs))
          : Optional.empty();
    }
  }
}
