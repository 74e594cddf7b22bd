package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.JobGenerator;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import java.util.Collections;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads that a strategy for an ideal queue gets wrong. Each view has bounds of its own. */
class RoughLoadsTest {
  private static void assertWithin(Score score, double cost, double starts) {
    assertThat(score.latePercent()).isLessThan(0.5);
    assertThat(score.cost()).isLessThan(cost);
    assertThat(score.startsPerHour()).isLessThan(starts);
  }

  @ParameterizedTest(name = "{0}: {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      COUNTERS | 1.15 | 70 | sees at once that the import is over
      LIST     | 1.15 | 100 | has to probe its way down afterwards
      OUTSIDE  | 1.2  | 100 | also misses the arrivals behind the import, and so takes jobs for slower
      """)
  void aOneOffBatchIsBacklogAndNotARate(View view, double cost, double starts, String why) {
    Trace trace = Setup.withBatch(Setup.stream(1.5, 0.4, 1800), 200, 15_000, 0.4);
    Setup.Run run = Setup.of(400, 2, 100).size(trace, view);
    assertWithin(run.score(), cost, starts);
    assertThat(Collections.max(run.targets(750, 1200))).isLessThanOrEqualTo(3);
  }

  /** One worker that is always there costs 2.5. */
  @ParameterizedTest(name = "{0}: {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      COUNTERS | 2.6 | 15 | sees every job, so only a true lull stops the worker
      LIST     | 2.6 | 35 | sees no job that is taken at once, and tries without the worker every two minutes
      OUTSIDE  | 2.6 | 35 | the same
      """)
  void aLightLoadDoesNotFlap(View view, double cost, double starts, String why) {
    assertWithin(
        Setup.of(20, 2, 20)
            .size(Setup.stream(1, 0.4, 3600).build(GeneratedLoad.START), view)
            .score(),
        cost,
        starts);
  }

  /** About 70 long jobs an hour each stall the pool, and each stall starts a few workers. */
  @ParameterizedTest(name = "{0}: {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      COUNTERS | 1.4  | 200 | keeps the workers that have the long jobs
      LIST     | 1.45 | 350 | stops some of those, and must replace them
      OUTSIDE  | 1.45 | 350 | the same
      """)
  void longJobsAmongShortOnesDoNotMakeItFlap(View view, double cost, double starts, String why) {
    Trace.Builder jobs = Setup.stream(5, 0.2, 3600);
    new JobGenerator(jobs, ofSeconds(100), 2).poisson(0, 3300, 0.02);
    assertWithin(
        Setup.of(15, 2, 100).size(jobs.build(GeneratedLoad.START), view).score(), cost, starts);
  }

  /** One worker that is always there costs 2. */
  @ParameterizedTest(name = "{0}: {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      COUNTERS | 2.5 | 7 | adds a second worker for a peak, which then drains for minutes
      LIST     | 2.8 | 7 | also stops its one worker now and then, to see whether it has a job
      OUTSIDE  | 2.8 | 7 | the same
      """)
  void longJobsOnThreadsAreNotLeftToDrainingWorkers(
      View view, double cost, double starts, String why) {
    Trace trace = Setup.stream(0.02, 200, 10_800).build(GeneratedLoad.START);
    assertWithin(Setup.of(30, 5, 3).withThreads(8).size(trace, view).score(), cost, starts);
  }
}
