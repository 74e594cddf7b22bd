package dev.queueautoscale.application.remote;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.platform.FleetState.Member;
import dev.queueautoscale.application.platform.FleetState.Stage;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Jobs take a second on average, and nobody has said how long the longest takes. */
class GracesTest {
  private static final List<Member> PODS =
      Stream.of("a", "b").map(name -> new Member(name, Stage.READY, 0, false)).toList();

  private final JobWatch jobs = new JobWatch();
  private int second;

  private static ReadResult.Seen running(long count, int departed, WorkerStatus... workers) {
    OptionalLong unknown = OptionalLong.empty();
    Counters counters =
        new Counters(OptionalLong.of(count), OptionalLong.of(departed), unknown, unknown);
    return new ReadResult.Seen(QueueReading.of(0, Duration.ZERO).with(counters), List.of(workers));
  }

  private static WorkerStatus worker(String pod, boolean busy) {
    return new WorkerStatus(pod, 1, Optional.empty(), busy, WorkerStatus.Role.UNKNOWN);
  }

  private static WorkerStatus busySince(int at) {
    return worker("a", true).withJobs(Optional.of(Instant.ofEpochSecond(at)), 0);
  }

  private void watch(int seconds, IntFunction<ReadResult.Seen> store) {
    for (int i = 0; i < seconds; i++) {
      Instant now = Instant.ofEpochSecond(++second);
      jobs.see(Optional.of(store.apply(second)), PODS, now, now);
    }
  }

  /** For a fleet that has been too large all along. */
  private Graces of(int seconds) {
    Wish wish =
        new Wish(
            1, Workloads.queue("jobs", 0, 8).settings().workers(), true, Optional.of(ofSeconds(1)));
    return new Graces(
        ofSeconds(seconds), jobs, wish, ofSeconds(second), Instant.ofEpochSecond(second));
  }

  @Test
  void aLongJobAtTheEndOfABurstIsNeverTakenForAShortOne() {
    for (int i = 0; i < 120; i++) {
      watch(1, at -> running(1, 0, busySince(0)));
      assertThat(of(30).outlastEveryJob()).as("after %s s", second).isFalse();
    }
  }

  @Test
  void jobsThatAreSeenToStayShortAreOutlasted() {
    watch(30, at -> running(1, at, busySince(at - 1)));

    assertThat(of(30).outlastEveryJob()).isTrue();
    assertThat(of(5).outlastEveryJob()).isFalse();
  }

  @Test
  void aCountThatNeverFallsToZeroMayHideALongJob() {
    watch(60, at -> running(2, at));
    assertThat(of(30).outlastEveryJob()).isFalse();
    assertThat(of(300).outlastEveryJob()).isTrue();

    watch(10, at -> running(at % 5, at));
    assertThat(of(30).outlastEveryJob()).isTrue();
  }

  @Test
  void soMayAWorkerThatIsNeverSeenWithoutOne() {
    watch(60, at -> running(2, at, worker("a", true), worker("b", at % 5 > 0)));

    assertThat(of(30).outlastJobsOn("a")).isFalse();
    assertThat(of(30).outlastJobsOn("b")).isTrue();
  }
}
