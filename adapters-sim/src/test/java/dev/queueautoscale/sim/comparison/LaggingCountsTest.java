package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.JobGenerator;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Late jobs and cost where a broker shows only counts, and perhaps late ones. */
class LaggingCountsTest {
  private static final Setup TWO_MINUTES = Setup.of(120, 2, 50);

  private static CountsOnly sqs(Unacknowledged unacknowledged, int lag, int updatedEvery) {
    return new CountsOnly(unacknowledged, lag, 60, updatedEvery, 20, false);
  }

  private static Trace batch(int jobs, double seconds) {
    return Setup.withBatch(new Trace.Builder(), 21, jobs, seconds);
  }

  /** The rate rises sixfold for five minutes. */
  private static Trace surge(double rate, double jobSeconds) {
    Trace.Builder trace = Setup.stream(rate, jobSeconds, 900);
    new JobGenerator(trace, Seconds.duration(jobSeconds), 3).poisson(300, 300, 5 * rate);
    return trace.build(GeneratedLoad.START);
  }

  private static void assertOnTimeAtUnder(double cost, Score score) {
    assertThat(score.latePercent()).as("late").isLessThan(5);
    assertThat(score.cost()).as("cost").isLessThan(cost);
  }

  @ParameterizedTest
  @CsvSource({
    "RUNNING, 0, 1, 600, 2",
    "RUNNING, 30, 1, 600, 2",
    "RUNNING, 25, 10, 600, 2",
    "HELD, 30, 1, 600, 2"
  })
  void aBatchGetsNoWorkerTwice(
      Unacknowledged unacknowledged, int lag, int updatedEvery, int jobs, double seconds) {
    assertOnTimeAtUnder(
        2, sqs(unacknowledged, lag, updatedEvery).play(TWO_MINUTES, batch(jobs, seconds)));
  }

  /** Its first workers are sized for jobs of 2 s, and a lag later the rest must hurry. */
  @Test
  void aFirstBatchOfLongerJobsIsStillOnTime() {
    assertOnTimeAtUnder(2.5, sqs(Unacknowledged.RUNNING, 30, 1).play(TWO_MINUTES, batch(150, 6)));
  }

  @ParameterizedTest
  @CsvSource({"30, 120, 0", "60, 120, 61", "60, 180, 0"})
  void theLongestLagNeedsALongerSlaForAFirstBatchOfLongJobs(int lag, int sla, double mostLate) {
    Score score = sqs(Unacknowledged.RUNNING, lag, 1).play(Setup.of(sla, 2, 50), batch(150, 8));
    assertThat(score.latePercent()).isLessThanOrEqualTo(mostLate);
  }

  @Test
  void aLagThatIsNotAllowedForMakesThePoolOvershoot() {
    CountsOnly unaware = new CountsOnly(Unacknowledged.RUNNING, 30, 0, 1, 20, false);
    assertThat(unaware.play(TWO_MINUTES, batch(600, 2)).cost()).isGreaterThan(2);
  }

  @ParameterizedTest
  @CsvSource({"0, 2, 2", "30, 2, 2", "30, 20, 0.2", "30, 0.2, 20"})
  void aStreamThatHidesDeparturesDoesNotFillThePool(int lag, double rate, double seconds) {
    assertOnTimeAtUnder(
        1.8, sqs(Unacknowledged.RUNNING, lag, 1).play(TWO_MINUTES, surge(rate, seconds)));
  }

  @Test
  void jobsThatGetFarLongerInAStreamStillGetTheirWorkers() {
    Trace.Builder trace = Setup.stream(10, 0.2, 400);
    new JobGenerator(trace, ofSeconds(10), 3).poisson(400, 1500, 2);
    Score score =
        sqs(Unacknowledged.RUNNING, 30, 1).play(TWO_MINUTES, trace.build(GeneratedLoad.START));
    assertOnTimeAtUnder(1.8, score);
  }

  @ParameterizedTest
  @CsvSource({
    "RUNNING, 0, 1, true",
    "RUNNING_OR_PREFETCHED, 0, 1, true",
    "HELD, 0, 1, false",
    "RUNNING, 5, 5, true"
  })
  void eachViewOfRabbitMqMeetsAShortSla(
      Unacknowledged unacknowledged, int allowed, int updatedEvery, boolean totals) {
    CountsOnly view = new CountsOnly(unacknowledged, 0, allowed, updatedEvery, 1, totals);
    assertOnTimeAtUnder(2, view.play(Setup.of(30, 2, 50), batch(300, 2)));
    assertOnTimeAtUnder(1.5, view.play(Setup.of(30, 2, 50), surge(2, 2)));
  }
}
