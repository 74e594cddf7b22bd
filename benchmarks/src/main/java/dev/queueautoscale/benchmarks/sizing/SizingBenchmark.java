package dev.queueautoscale.benchmarks.sizing;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.benchmarks.AverageTimeBenchmark;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * One whole decision, after ten minutes in which the backlog has stayed level while 10 jobs a
 * second passed through. The long one has jobs of every age, and the short one only young ones.
 */
public class SizingBenchmark extends AverageTimeBenchmark {
  private static final int SECONDS = 600;
  private static final int JOBS_A_SECOND = 10;

  @Param({"10", "10000000"})
  public long backlog;

  private final Sizer sizer = new Sizer(Profile.BALANCED.settings());
  private Optional<SizingState> state = Optional.empty();
  private Observation next = at(0);

  @Setup
  public void warm() {
    for (int second = 0; second < SECONDS; second++) {
      state = sizer.size(state, at(second)).state();
    }
    next = at(SECONDS);
  }

  @Benchmark
  public void decide(Blackhole sink) {
    Sizer.Result sized = sizer.size(state, next);
    Decision decision = sized.decision();
    sink.consume(
        sizer.assess(sized.state().orElseThrow(), next.reading().orElseThrow(), decision.target()));
    sink.consume(decision.reason());
  }

  private Observation at(int second) {
    OptionalLong unknown = OptionalLong.empty();
    Age age = Age.of(ofSeconds(Math.min(second, backlog / JOBS_A_SECOND)));
    return new Observation(
        Instant.ofEpochSecond(1_800_000_000L + second),
        "jobs",
        WorkerCounts.of(10),
        Optional.of(
            new QueueReading(
                backlog,
                Optional.of(age),
                false,
                new Counters(
                    unknown, OptionalLong.of((long) JOBS_A_SECOND * second), unknown, unknown))),
        Samples.NONE);
  }
}
