package dev.queueautoscale.domain.sizing;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Feeds a sizer observations at chosen seconds. */
public final class Feed {
  public static final Instant START = Instant.ofEpochSecond(1_800_000_000);
  private final Sizer sizer;
  Optional<SizingState> state = Optional.empty();

  public Feed(WorkloadSettings settings) {
    sizer = new Sizer(settings);
  }

  /** The balanced profile under a strategy, with other bounds. */
  public static WorkloadSettings settings(Strategy strategy, int min, int max) {
    return with(
        strategy,
        new WorkerSettings(
            min,
            max,
            1,
            Duration.ZERO,
            WorkerSettings.DEFAULT.linger(),
            Timeouts.NONE,
            Recycling.NEVER,
            true,
            false));
  }

  public static WorkloadSettings with(Strategy strategy, WorkerSettings workers) {
    WorkloadSettings base = Profile.BALANCED.settings();
    return base.withStrategy(strategy).withWorkers(workers);
  }

  public static QueueReading waiting(long backlog, double oldestSeconds) {
    return QueueReading.of(backlog, Seconds.duration(oldestSeconds));
  }

  public static QueueReading counted(
      long backlog, double oldestSeconds, long inFlight, long completed, long failed) {
    return new QueueReading(
        backlog,
        Optional.of(Age.of(Seconds.duration(oldestSeconds))),
        false,
        new Counters(
            OptionalLong.of(inFlight),
            OptionalLong.empty(),
            OptionalLong.of(completed),
            OptionalLong.of(failed)));
  }

  public static Samples jobsOf(double seconds) {
    return new Samples(List.of(Seconds.duration(seconds)), List.of(), Optional.empty());
  }

  public Decision see(double second, int workers, QueueReading reading) {
    return see(second, workers, reading, Samples.NONE);
  }

  public Decision see(double second, int workers, QueueReading reading, Samples samples) {
    return see(second, WorkerCounts.of(workers), Optional.of(reading), samples);
  }

  public Decision see(
      double second, WorkerCounts workers, Optional<QueueReading> reading, Samples samples) {
    Sizer.Result result =
        sizer.size(
            state,
            new Observation(
                START.plus(Seconds.duration(second)), "jobs", workers, reading, samples));
    state = result.state();
    return result.decision();
  }

  public Measurements measured() {
    return state.orElseThrow().measured();
  }

  /**
   * Only so many jobs in flight, with nothing waiting, by a count that lags or one that doesn't.
   */
  public static QueueReading running(long jobs, boolean lagging) {
    Hints hints = new Hints(0, Optional.empty(), Optional.empty(), OptionalLong.of(jobs), false);
    return lagging
        ? new QueueReading(0, Optional.of(Age.of(Duration.ZERO)), false, Counters.NONE, hints)
        : counted(0, 0, jobs, 0, 0);
  }

  public Decision see(double second, WorkerCounts workers, QueueReading reading) {
    return see(second, workers, Optional.of(reading), Samples.NONE);
  }

  public static WorkloadSettings threaded(Strategy strategy, int max, int threads) {
    return with(
        strategy,
        WorkerSettings.DEFAULT.withBounds(0, max).withConcurrencyAndSleep(threads, Duration.ZERO));
  }
}
