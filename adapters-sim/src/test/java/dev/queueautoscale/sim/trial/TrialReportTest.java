package dev.queueautoscale.sim.trial;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TrialReportTest {
  /** Eight workers run throughout, and sizing wants that many for the first minute, then two. */
  private static String after(int seconds, long backlog) {
    TrialReport report = new TrialReport(true);
    for (int second = 0; second <= seconds; second++) {
      Observation seen =
          new Observation(
              TestClock.START.plusSeconds(second),
              "emails",
              WorkerCounts.of(8),
              Optional.of(QueueReading.of(backlog, ofSeconds(backlog))),
              Samples.NONE);
      report.accept(
          new Event.ScalingDecisionMade(seen, Decision.of(new Term.Blind(second < 60 ? 8 : 2))));
    }
    return report.text().replaceAll(" +", " ");
  }

  @Test
  void theWarmUpIsLeftOut() {
    assertThat(after(165, 3))
        .contains("emails 100 s 8.00, 8 2.00, 2 -75% 3 s")
        .doesNotContain("emails:");
  }

  @Test
  void aShortTrialOrAQueueThatHidesItsJobsIsDoubted() {
    assertThat(after(0, 3)).contains("emails 0 s 0.00, 8 0.00, 8 ?", "emails: watch for longer");
    assertThat(after(165, 0)).contains("emails: its workers often kept the queue empty");
  }
}
