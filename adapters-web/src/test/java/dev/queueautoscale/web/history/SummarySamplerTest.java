package dev.queueautoscale.web.history;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.TestStore;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.web.history.SummarySampler.LatestSummary;
import dev.queueautoscale.web.history.SummarySampler.WorkloadHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SummarySamplerTest {
  private final TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 1, 10));
  private final TestHost first = cluster.host("a", 20).start();
  private final TestStore.Link link = cluster.store.link();
  private UnaryOperator<ClusterSummary> alter = summary -> summary;
  private int reads;
  private final SummarySampler history = new SummarySampler(this::read, cluster.clock);

  private Optional<ClusterSummary> read() {
    reads++;
    return new ClusterApi(link).cluster().map(alter);
  }

  private void run(int seconds) {
    for (int second = 0; second < seconds; second += 2) {
      cluster.run(2);
      history.tick();
    }
  }

  private void backlog(long jobs) {
    cluster.source.show("jobs", () -> QueueReading.of(jobs, ofSeconds(1)));
  }

  private WorkloadHistory jobs(ChartRange span) {
    return history.workload("jobs", span).orElseThrow();
  }

  private List<Float> pending(ChartRange span) {
    return jobs(span).curves().pending().stream().map(value -> value.orElse(null)).toList();
  }

  private LatestSummary snapshot() {
    return history.snapshot().orElseThrow();
  }

  private static ClusterSummary with(
      ClusterSummary s,
      Duration shift,
      List<WorkloadSummary> workloads,
      List<ScalingChange> changes) {
    Instant at = s.generatedAt().plus(shift);
    return new ClusterSummary(
        s.clusterId(),
        at,
        at.toEpochMilli(),
        s.leaderId(),
        at,
        s.leaderLeaseTtlSeconds(),
        s.leaderExpiresAt(),
        s.managerCount(),
        s.totalWorkers(),
        s.requiredWorkers(),
        s.totalWorkerCapacity(),
        s.utilizationPercent(),
        s.takingTurns(),
        s.scaleSignal(),
        s.managers(),
        s.lostManagers(),
        s.departures(),
        workloads,
        changes);
  }

  @Test
  void aShortPeakShowsInEverySpanUntilItIsTooOld() {
    run(20);
    backlog(7);
    run(2);
    backlog(0);
    run(20);
    assertThat(ChartRange.values()).allSatisfy(span -> assertThat(pending(span)).contains(7f));

    run(3600);
    assertThat(pending(ChartRange.MINUTES)).hasSize(150).containsOnly(0f);
    assertThat(pending(ChartRange.HOUR)).hasSize(360).containsOnly(0f);
    assertThat(pending(ChartRange.DAY)).startsWith(7f, 0f);
  }

  @Test
  void whatIsUnknownIsAGap() {
    backlog(3);
    run(20);
    cluster.source.down = true;
    run(20);
    cluster.source.down = false;
    run(20);
    assertThat(pending(ChartRange.MINUTES)).containsOnly(3f, null).endsWith(3f);
    assertThat(jobs(ChartRange.MINUTES).curves().currentWorkers()).doesNotContain(Optional.empty());
    assertThat(jobs(ChartRange.MINUTES).curves().failuresPerMinute())
        .containsOnly(Optional.empty());
  }

  @Test
  void anOutageIsStaleWhileItLastsThenAGapThatSavesNothing() {
    run(36);
    assertThat(snapshot().staleBecause()).isEmpty();
    link.cut = true;
    run(60);
    assertThat(snapshot().staleBecause()).get().asString().contains("the link is cut");
    assertThat(snapshot().age()).isEqualTo(ofSeconds(60));
    link.cut = false;
    run(6);

    assertThat(snapshot().staleBecause()).isEmpty();
    assertThat(Collections.frequency(pending(ChartRange.MINUTES), null)).isEqualTo(30);
    assertThat(snapshot().savings().workerHoursSaved()).isCloseTo(9 * 38 / 3600.0, within(0.002));
    assertThat(snapshot().savings().workerHoursUsed()).isCloseTo(38 / 3600.0, within(0.002));
    assertThat(jobs(ChartRange.HOUR).savings()).isEqualTo(snapshot().savings());
  }

  @Test
  void aSummaryThatStopsAdvancingIsStaleBeforeItExpires() {
    run(10);
    first.crash();
    run(10);
    assertThat(read()).isPresent();
    assertThat(snapshot().staleBecause()).get().asString().contains("no leader");
  }

  @Test
  void thePastKeepsItsAgeWhenTheClockIsSetBack() {
    backlog(3);
    run(20);
    alter = s -> with(s, ofHours(-2), s.workloads(), s.scalingDecisions());
    backlog(5);
    run(20);

    Curves curves = jobs(ChartRange.MINUTES).curves();
    assertThat(pending(ChartRange.MINUTES)).contains(3f).endsWith(5f);
    assertThat(curves.start().plusSeconds(2L * (curves.pending().size() - 1)))
        .isCloseTo(snapshot().summary().generatedAt(), within(2, SECONDS));
    assertThat(snapshot().staleBecause()).isEmpty();
  }

  @Test
  void aClockThatLeapsAheadLeavesOneSpanOfGap() {
    run(20);
    alter = s -> with(s, ofHours(100_000), s.workloads(), s.scalingDecisions());
    run(2);
    assertThat(pending(ChartRange.DAY)).hasSize(288).containsOnlyOnce(0f);
  }

  @Test
  void eachDecisionIsKeptOnceAndOnlyTheLatest() {
    run(2);
    for (int to = 1; to <= 30; to++) {
      List<ScalingChange> sofar =
          IntStream.rangeClosed(1, to)
              .mapToObj(n -> new ScalingChange(Instant.EPOCH, "jobs", n - 1, n, "why"))
              .toList();
      alter = s -> with(s, Duration.ZERO, s.workloads(), sofar);
      run(4);
    }
    assertThat(jobs(ChartRange.HOUR).decisions())
        .extracting(ScalingChange::to)
        .hasSize(WorkloadSeries.DECISIONS_KEPT)
        .doesNotHaveDuplicates()
        .startsWith(30, 29);
  }

  @Test
  void aWorkloadThatLeavesTheSummaryIsForgotten() {
    run(20);
    alter = s -> with(s, Duration.ZERO, List.of(), s.scalingDecisions());
    run(2);
    assertThat(history.workload("jobs", ChartRange.HOUR)).isEmpty();
    alter = s -> s;
    run(2);
    assertThat(pending(ChartRange.MINUTES)).hasSize(1);
  }

  @Test
  void manyWorkloadsAreSampledLessOftenWithoutGapsOrStaleness() {
    run(20);
    alter = s -> with(s, Duration.ZERO, Collections.nCopies(5000, s.workloads().get(0)), List.of());
    run(2);
    reads = 0;
    run(108);
    assertThat(reads).isEqualTo(10);
    assertThat(pending(ChartRange.MINUTES).subList(10, 60)).containsOnly(0f);
    assertThat(snapshot().staleBecause()).isEmpty();
  }
}
