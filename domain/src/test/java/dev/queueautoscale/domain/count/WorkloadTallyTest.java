package dev.queueautoscale.domain.count;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.count.Figure.Precision;
import dev.queueautoscale.domain.count.PlayedQueue.Source;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTallyTest {
  private static final Instant START = Instant.ofEpochSecond(1_800_000_000);
  private static final Duration SLA = ofSeconds(15);
  private static final OptionalLong NONE = OptionalLong.empty();

  private WorkloadTally tally = fresh();

  private static WorkloadTally fresh(String... members) {
    return new WorkloadTally(List.of(members), queue -> Optional.empty(), List.of(), START);
  }

  private void read(int second, QueueReading reading) {
    tally.read(reading, List.of(), START.plusSeconds(second), SLA, PlayedQueue.WORKERS);
  }

  private void play(PlayedQueue queue, Source source, int from, int to, int since) {
    for (int second = from; second <= to; second++) {
      read(second, queue.reading(source, second, since));
    }
  }

  private Counts totals() {
    return tally.whole().total().totals();
  }

  private static void assertTrueTo(Figure figure, double truth, String what) {
    double value = figure.value().orElse(truth);
    switch (figure.precision()) {
      case EXACT -> assertThat(value).as(what).isBetween(0.98 * truth, 1.02 * truth);
      case ESTIMATE -> assertThat(value).as(what).isBetween(0.9 * truth, 1.1 * truth);
      case AT_LEAST -> assertThat(value).as(what).isLessThanOrEqualTo(truth);
      case AT_MOST -> assertThat(value).as(what).isGreaterThanOrEqualTo(truth);
      case UNKNOWN -> assertThat(figure.value()).isEmpty();
    }
  }

  private static void assertTrueTo(JobFigures figures, PlayedQueue queue, long seed) {
    long late = queue.count(job -> job.waited() > SLA.toSeconds());
    int all = queue.jobs.size();
    String what = "seed " + seed + ": " + figures;
    assertTrueTo(figures.jobs(), all, "jobs of " + what);
    assertTrueTo(figures.arrivals(), all, "arrivals of " + what);
    assertTrueTo(figures.lateJobs(), late, "late of " + what);
    assertTrueTo(figures.onTimePercent(), 100.0 * (all - late) / all, "share of " + what);
    assertTrueTo(figures.failedJobs(), queue.count(job -> job.fails()), "failed of " + what);
    // A bound that is far off would hold too.
    assertThat(figures.lateJobs().value().orElseThrow())
        .as(what)
        .isBetween(0.9 * late, 1.25 * late);
    assertThat(figures.jobs().value().orElseThrow()).as(what).isGreaterThan(0.65 * all);
  }

  @ParameterizedTest
  @EnumSource
  void everyFigureIsAsTrueAsItsMark(Source source) {
    for (long seed = 0; seed < 20; seed++) {
      PlayedQueue queue = new PlayedQueue(seed, 300);
      tally = fresh();
      play(queue, source, 0, PlayedQueue.SECONDS, 0);

      JobFigures figures = JobFigures.of(totals(), 0);
      assertTrueTo(figures, queue, seed);
      assertThat(totals().pickups().waits().jobs()).isEqualTo(totals().pickups().jobs());
      if (source == Source.OUTCOMES) {
        assertThat(figures.jobs()).isEqualTo(Figure.of(queue.jobs.size(), Precision.EXACT));
        assertThat(figures.doneJobs())
            .isEqualTo(Figure.of(queue.count(job -> !job.fails()), Precision.EXACT));
      } else {
        assertThat(figures.onTimePercent().precision()).isEqualTo(Precision.AT_LEAST);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void theNextLeaderCountsNoJobTwiceAndKeepsTheirAges(Source source) {
    for (long seed = 0; seed < 20; seed++) {
      PlayedQueue queue = new PlayedQueue(seed, 300);
      tally = fresh();
      play(queue, source, 0, 36, 0);
      List<Handover> stored = tally.handovers();
      play(queue, source, 37, 40, 0);
      RunningTotal mark = tally.whole().total();
      // A single host has only the checkpoint.
      Optional<Tally.Published> published =
          Optional.of(new Tally.Published(mark, START.plusSeconds(40)))
              .filter(any -> queue.jobs.size() % 2 == 0);

      tally = new WorkloadTally(List.of(), any -> published, stored, START.plusSeconds(44));
      play(queue, source, 44, PlayedQueue.SECONDS, 44);

      assertTrueTo(JobFigures.of(mark.raisedTo(tally.whole().total()).totals(), 4000), queue, seed);
    }
  }

  @Test
  void workersThatKeepUpUnseenGiveNoCountRatherThanZero() {
    play(new PlayedQueue(1, 0), Source.OPAQUE, 0, 2, 0);
    for (int second = 3; second < 100; second++) {
      read(
          second,
          new QueueReading(
              0,
              Optional.of(Age.of(Duration.ZERO)),
              false,
              new Counters(NONE, OptionalLong.of(0), NONE, NONE)));
    }

    assertThat(tally.whole().lastMinute())
        .contains(new LastMinute(Figure.UNKNOWN, Figure.UNKNOWN, Figure.UNKNOWN));
    assertThat(Verdict.of(totals(), 0, 0, 95)).isEqualTo(Verdict.MET);
  }

  @Test
  void theLastMinuteIsACountWithFailuresApartFromItsFirstSecondsOn() {
    PlayedQueue queue = new PlayedQueue(1, 300);
    for (int second = 0; second <= PlayedQueue.SECONDS; second++) {
      int now = second;
      play(queue, Source.OUTCOMES, now, now, 0);
      LastMinute minute = tally.whole().lastMinute().orElseThrow();

      assertThat(minute.done().value().orElse(0.0))
          .isEqualTo(
              queue.count(job -> job.ended() > now - 60 && job.ended() <= now && !job.fails()));
      assertThat(minute.failed().value().orElse(0.0))
          .isEqualTo(
              queue.count(job -> job.ended() > now - 60 && job.ended() <= now && job.fails()));
      assertThat(minute.arrived().value().orElse(0.0))
          .isEqualTo(queue.count(job -> job.arrived() > now - 60 && job.arrived() <= now));
      assertThat(minute.done().precision() == Precision.EXACT).isEqualTo(now >= 60);
    }
  }

  @Test
  void failuresInAnOutageAreOfTheLastMinuteWhileAllOfTheOutageIs() {
    PlayedQueue queue = new PlayedQueue(1, 300);
    play(queue, Source.OUTCOMES, 0, 25, 0);
    tally.missed(START.plusSeconds(26), true);
    for (int second = 35; second <= PlayedQueue.SECONDS; second++) {
      int now = second;
      play(queue, Source.OUTCOMES, now, now, 0);
      int from = now - 60 < 25 ? now - 60 : Math.max(now - 60, 35);
      LastMinute minute = tally.whole().lastMinute().orElseThrow();

      assertThat(minute.failed().value().orElse(0.0))
          .isEqualTo(queue.count(job -> job.ended() > from && job.ended() <= now && job.fails()));
      assertThat(minute.done().value().orElse(0.0))
          .isEqualTo(queue.count(job -> job.ended() > from && job.ended() <= now && !job.fails()));
      assertThat(minute.failed().precision() == Precision.EXACT).isEqualTo(now >= 95);
    }
  }

  @Test
  void jobsFoundWaitingWithNoStampNeverCountAsOnTime() {
    read(0, new QueueReading(10, Optional.of(new Age(Duration.ZERO, true)), false, Counters.NONE));
    read(1, QueueReading.of(0, Duration.ZERO));

    JobFigures figures = JobFigures.of(totals(), 0);
    assertThat(figures.lateJobs()).isEqualTo(Figure.of(10, Precision.AT_MOST));
    assertThat(figures.onTimePercent()).isEqualTo(Figure.of(0, Precision.AT_LEAST));
  }

  @Test
  void aJobThatOthersOvertakeIsLateOnlyOnce() {
    for (int second = 0; second <= 100; second++) {
      long backlog = second == 0 || second == 100 ? 0 : second == 1 ? 1 : 3;
      Counters counters =
          new Counters(
              NONE,
              OptionalLong.of(second == 100 ? 197 : Math.max(0, 2 * (second - 2))),
              NONE,
              NONE);
      Age age = Age.of(ofSeconds(backlog == 0 ? 0 : second - 1));
      read(second, new QueueReading(backlog, Optional.of(age), false, counters));
    }

    assertThat(totals().pickups().jobs()).isEqualTo(197);
    assertThat(totals().pickups().possiblyLate()).isEqualTo(1);
  }

  @Test
  void aBatchThatCameDuringASlowReadingIsNotCountedAgainAfterARestart() {
    read(0, QueueReading.of(0, Duration.ZERO));
    read(1, QueueReading.of(120, Duration.ZERO));
    tally =
        new WorkloadTally(
            List.of(), any -> Optional.empty(), tally.handovers(), START.plusSeconds(22));
    // The oldest job that is left came 0.4 s after the tick that found it.
    read(22, QueueReading.of(36, Duration.ofMillis(20_600)));

    assertThat(totals().arrived()).isEqualTo(120);
    assertThat(totals().pickups().jobs()).isEqualTo(84);
  }

  @Test
  void norIsAJobCountedAgainWhileTheNewSourceBeginsToCountDepartures() {
    Counters counting = new Counters(NONE, OptionalLong.of(0), NONE, NONE);
    read(0, QueueReading.of(0, Duration.ZERO).with(counting));
    read(1, QueueReading.of(1, Duration.ZERO).with(counting));
    tally =
        new WorkloadTally(
            List.of(), any -> Optional.empty(), tally.handovers(), START.plusSeconds(22));
    read(22, QueueReading.of(1, Duration.ofMillis(20_600)));
    read(23, QueueReading.of(1, Duration.ofMillis(21_600)).with(counting));

    assertThat(totals().arrived()).isOne();
    assertThat(totals().pickups().jobs()).isZero();
  }

  @Test
  void aSlowReadingDoesNotMakeTheBacklogLeaveAndComeAgain() {
    read(0, QueueReading.of(0, Duration.ZERO));
    read(1, QueueReading.of(50, Duration.ZERO));
    tally.missed(START.plusSeconds(2), false);
    read(3, QueueReading.of(50, ofSeconds(1)));

    assertThat(totals().arrived()).isEqualTo(50);
    assertThat(totals().pickups().jobs()).isZero();
    assertThat(totals().coverage().observedMs()).isEqualTo(3000);
  }

  @Test
  void neitherAnOutageNorABacklogWithoutAgesIsObservedTime() {
    read(0, QueueReading.of(0, Duration.ZERO));
    tally.missed(START.plusSeconds(1), true);
    assertThat(tally.whole().lastMinute()).isEmpty();
    for (int second = 2; second < 60; second++) {
      read(second, new QueueReading(5, Optional.empty(), false, Counters.NONE));
    }

    assertThat(totals().coverage().observedMs()).isZero();
    assertThat(Verdict.of(totals(), 0, 60_000, 95)).isEqualTo(Verdict.UNPROVEN);
  }

  @Test
  void countsThatLagOrHideTheirTurnoverGiveOnlyABoundOnLateJobs() {
    Hints lagging =
        new Hints(0, Optional.empty(), Optional.empty(), NONE, false, Optional.of(ofSeconds(10)));
    for (int waited : List.of(8, 100)) {
      tally = fresh();
      for (int second = 0; second <= waited + 1; second++) {
        long backlog = second == 0 || second > waited ? 0 : 5;
        read(
            second,
            new QueueReading(
                backlog, Optional.of(new Age(ofSeconds(1), true)), false, Counters.NONE, lagging));
      }

      assertThat(JobFigures.of(totals(), 0).lateJobs()).isEqualTo(Figure.of(5, Precision.AT_MOST));
    }
  }

  @Test
  void anAgeThatTheSourceLostInARestartIsKept() {
    PlayedQueue queue = new PlayedQueue(1, 300);
    play(queue, Source.OPAQUE, 0, 36, 0);
    tally =
        new WorkloadTally(
            List.of(), any -> Optional.empty(), tally.handovers(), START.plusSeconds(40));
    play(queue, Source.OPAQUE, 40, 41, 40);

    assertThat(tally.whole().oldestAge()).contains(new Age(ofSeconds(20), true));
  }

  @Test
  void jobsThatStillWaitPastTheSlaMissIt() {
    read(0, QueueReading.of(0, Duration.ZERO));
    for (int second = 1; second <= 200; second++) {
      read(second, QueueReading.of(second, ofSeconds(second - 1)));
    }

    long overdue = tally.overdue(SLA).orElseThrow();
    assertThat(overdue).isBetween(184L, 186L);
    assertThat(Verdict.of(totals(), overdue, 0, 95)).isEqualTo(Verdict.MISSED);
  }

  @Test
  void outcomesThatSharedWorkersReportAreTheGroupsAndNoMembers() {
    tally = fresh("high", "low");
    for (int second = 0; second <= 10; second++) {
      QueueReading idle = QueueReading.of(0, Duration.ZERO);
      QueueReading high =
          idle.with(
              new Counters(NONE, NONE, OptionalLong.of(3L * second), OptionalLong.of(second)));
      QueueReading low =
          idle.with(new Counters(NONE, NONE, OptionalLong.of(0), OptionalLong.of(0)));
      tally.read(high.plus(low), List.of(high, low), START.plusSeconds(second), SLA, 4);
    }

    assertThat(JobFigures.of(totals(), 0).failedJobs()).isEqualTo(Figure.of(10, Precision.EXACT));
    assertThat(JobFigures.of(tally.members().get(0).total().totals(), 0).failedJobs())
        .isEqualTo(Figure.UNKNOWN);
  }
}
