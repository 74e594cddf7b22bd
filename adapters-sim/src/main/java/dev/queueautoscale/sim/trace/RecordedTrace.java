package dev.queueautoscale.sim.trace;

import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import dev.queueautoscale.formats.observation.ObservationReader;
import dev.queueautoscale.formats.text.BadInputException;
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

  /** One reading, and the second of the trace at which the step before it began. */
  private record RecordedStep(double from, Measurements measured, int workers) {
    /** Jobs found waiting at the first reading arrive at its moment. */
    double arrivals() {
      Step step = measured.step();
      return measured.recent().steps().isEmpty()
          ? (double) measured.backlog()
          : step.departed() + (double) step.growth();
    }

    double seconds() {
      return measured.step().seconds();
    }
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
    LoadTotals totals = new LoadTotals();
    Instant start = scan(warnings, totals::add);
    Optional<Duration> jobTime = options.jobTime().or(totals::jobTime);
    if (jobTime.isEmpty()) {
      throw new TraceException(
          "the recording does not show how long jobs take; give --job-seconds");
    }
    if (totals.hiddenSeconds > NOTABLY_HIDDEN * totals.seconds) {
      warnings.accept(
          "%s: for %s%% of the time, workers kept the queue empty and the source counted nothing, so the load is understated"
              .formatted(file, Math.round(100 * totals.hiddenSeconds / totals.seconds)));
    }
    double scale = options.scale(totals.jobs, totals.seconds);
    Trace.Builder trace = new Trace.Builder();
    JobGenerator jobs = new JobGenerator(trace, jobTime.get(), options.seed());
    scan(warning -> {}, step -> jobs.spread(step.from(), step.seconds(), scale * step.arrivals()));
    return trace.build(start);
  }

  /** Returns the time that the trace's second 0 stands for. */
  private Instant scan(Consumer<String> warn, Consumer<RecordedStep> steps) {
    try (InputStream in = Files.newInputStream(file)) {
      ObservationReader reader = new ObservationReader(in, file.toString(), warn);
      Measurements measured = null;
      Instant origin = null;
      for (Optional<Observation> next = reader.next(); next.isPresent(); next = reader.next()) {
        Observation seen = next.get();
        if (!isOurs(seen.workload(), reader) || seen.reading().isEmpty()) {
          continue;
        }
        if (measured != null && seen.at().isBefore(measured.at())) {
          throw reader.problem("at goes back in time; sort the lines, or keep one run");
        }
        origin = origin == null ? seen.at() : origin;
        QueueReading reading = seen.reading().get().takeable();
        measured =
            measured == null
                ? Measurements.first(seen, reading, settings, Tuning.STANDARD)
                : measured.next(seen, reading, settings, Tuning.STANDARD);
        double from = Math.max(0, Seconds.between(origin, seen.at()) - measured.step().seconds());
        if (options.covers(from)) {
          steps.accept(new RecordedStep(from - options.from(), measured, seen.workers().running()));
        }
      }
      if (origin == null) {
        throw new TraceException(
            "has no readings" + queue.map(name -> " of the queue '" + name + "'").orElse(""));
      }
      return origin.plus(Seconds.duration(options.from()));
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }

  private boolean isOurs(String workload, ObservationReader reader) {
    String ours = queue.orElse(workload);
    queue = Optional.of(ours);
    if (!ours.equals(workload) && !queueWasNamed) {
      throw reader.problem(
          "has both '" + ours + "' and '" + workload + "'; choose one with --queue");
    }
    return ours.equals(workload);
  }

  private static final class LoadTotals {
    private double seconds;
    private double hiddenSeconds;
    private double jobs;
    private double timedJobs;
    private double timedWork;

    void add(RecordedStep recorded) {
      Measurements measured = recorded.measured();
      Step step = measured.step();
      boolean counted = step.whole() || measured.latest().counters().completed().isPresent();
      seconds += step.seconds();
      hiddenSeconds += counted || recorded.workers() == 0 ? 0 : step.seconds();
      jobs += recorded.arrivals();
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
