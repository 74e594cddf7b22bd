package dev.queueautoscale.sql.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.history.Curves;
import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.Happening.Kind;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.testing.FakePlatform;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Traffic;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.count.Figure.Precision;
import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real managers on a virtual clock, each with its recorder and file. */
class RecordingTest {
  @TempDir Path directory;
  private final TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 0, 4, 10));
  private final Traffic traffic = cluster.traffic("jobs", 1);
  private final List<Recorded> hosts = new ArrayList<>();

  private Recorded host(String id) throws IOException {
    hosts.add(new Recorded(cluster, id, directory.resolve(id)));
    return hosts.get(hosts.size() - 1);
  }

  private void run(int seconds) {
    for (int i = 0; i < seconds; i++) {
      cluster.run(1);
      hosts.forEach(Recorded::tick);
    }
  }

  @AfterEach
  void close() {
    hosts.forEach(Recorded::close);
  }

  private static long seconds(Happening event) {
    return Duration.between(event.start(), event.end()).toSeconds();
  }

  @Test
  void aFleetThatWasNeverReadIsAGapAndSavesNothing() throws IOException {
    FakePlatform platform = new FakePlatform();
    platform.readFailure = Optional.of(new PlatformException("403"));
    TestCluster remote =
        TestCluster.of(Workloads.queue("pods", 0, 8).runBy(Optional.of(platform.fleet())));
    try (Recorded a = new Recorded(remote, "a", directory)) {
      for (int i = 0; i < 60; i++) {
        remote.run(1);
        a.tick();
      }

      assertThat(a.totals("pods").workerHoursSaved()).isZero();
      assertThat(
              a.history().curves(Subject.of("pods"), a.ever(), 100).orElseThrow().currentWorkers())
          .containsOnly(Optional.empty());
    }
  }

  @Test
  void waitsAreBoundsOnlyWhereAgesAreKnown() throws IOException {
    Recorded a = host("a");
    run(10);
    traffic.batch(40, 1);
    run(40);
    assertThat(a.totals("jobs").waits().atPercentile().precision()).isEqualTo(Precision.AT_MOST);

    Age guess = new Age(Duration.ofSeconds(5), false, true);
    cluster.source.show(
        "jobs", () -> new QueueReading(9, Optional.of(guess), false, Counters.NONE, Hints.NONE));
    run(40);
    assertThat(a.totals("jobs").waits().atPercentile().precision()).isEqualTo(Precision.ESTIMATE);
  }

  @Test
  void everyHostHasTheSameFiguresThroughAFailoverAndARestart() throws IOException {
    Recorded a = host("a");
    Recorded b = host("b");
    run(30);
    traffic.batch(300, 1);
    run(23);
    a.kill();
    run(30);
    a.start();
    run(120);

    WorkloadRecord record = b.totals("jobs");
    assertThat(a.totals("jobs").figures()).isEqualTo(record.figures());
    assertThat(a.totals("jobs").unobservedSeconds())
        .isEqualTo(record.unobservedSeconds())
        .isBetween(15L, 17L);
    assertThat(record.figures().jobs().value()).contains(300.0);
    double late = 300 * traffic.lateShare(0, 10);
    assertThat(record.figures().lateJobs().value().orElseThrow())
        .isBetween(0.95 * late, 1.05 * late);
    for (Recorded each : hosts) {
      Happening breach = each.events(Kind.BREACH).get(0);
      assertThat(each.events(Kind.BREACH)).hasSize(1);
      assertThat(breach.start()).isEqualTo(TestClock.START.plusSeconds(40));
      assertThat(seconds(breach)).isBetween(65L, 100L);
      assertThat(breach.ongoing()).isFalse();
      assertThat(breach.text()).isEqualTo("capped at workers.max (4)");
    }
    assertThat(b.events(Kind.MANAGER))
        .extracting(Happening::text)
        .containsExactly("a joined", "a was lost; b leads", "b started");
    assertThat(a.events(Kind.SCALED)).isNotEmpty().doesNotHaveDuplicates();
    assertThat(a.problems).isEmpty();
  }

  @Test
  void aHostThatJoinsLaterCountsOnlyFromThen() throws IOException {
    host("a");
    run(20);
    traffic.batch(50, 0.1);
    run(60);
    Recorded b = host("b");
    run(5);
    traffic.batch(20, 0.1);
    run(30);

    assertThat(b.totals("jobs").figures().jobs().value()).contains(20.0);
    assertThat(b.totals("jobs").verdict()).isEqualTo(Verdict.MET);
  }

  @Test
  void pausesPinsOutagesAndRestartsAreRecordedAndAPauseIsTheCauseOfItsBreach() throws IOException {
    Recorded a = host("a");
    run(20);
    cluster.store.controls().update((controls, now) -> controls.pausing("jobs"));
    traffic.batch(5, 1);
    run(40);
    WorkloadRecord paused = a.totals("jobs");
    cluster
        .store
        .controls()
        .update(
            (controls, now) ->
                controls.resuming("jobs").pinning("jobs", new Pin(2, false, now.plusSeconds(30))));
    run(40);
    cluster.source.down = true;
    run(20);
    cluster.source.down = false;
    cluster.store.controls().update((controls, now) -> controls.restarting("r1"));
    run(5);

    assertThat(paused.overdueJobs()).isEqualTo(5);
    assertThat(a.events(Kind.BREACH, Kind.PAUSE, Kind.PIN, Kind.BLIND, Kind.RESTART))
        .extracting(
            Happening::text, event -> Math.round(seconds(event) / 10.0) * 10, Happening::ongoing)
        .containsExactly(
            tuple("an operator restarted the workers", 0L, false),
            tuple("can't be read: it is down", 20L, false),
            tuple("pinned at 2 workers", 30L, false),
            tuple("paused by an operator", 30L, false),
            tuple("paused by an operator", 40L, false));
    assertThat(a.totals("jobs").unobservedSeconds()).isEqualTo(21);
  }

  @Test
  void aBreachThatGrewWhileNoManagerRanSaysSo() throws IOException {
    Recorded a = host("a");
    run(20);
    a.kill();
    traffic.batch(3, 1);
    run(400);
    a.start();
    run(30);

    assertThat(a.events(Kind.BREACH))
        .singleElement()
        .extracting(Happening::text)
        .asString()
        .contains("not observed");
    assertThat(a.totals("jobs").figures().lateJobs().value()).contains(3.0);
    assertThat(a.totals("jobs").unobservedSeconds()).isBetween(400L, 402L);
  }

  @Test
  void theChartShowsArrivalsAsTheyWereCounted() throws IOException {
    Recorded a = host("a");
    run(20);
    traffic.steady(8, 0.2);
    run(20);

    Curves curves = a.history().curves(Subject.of("jobs"), a.ever(), 360).orElseThrow();
    double charted =
        curves.arrivalRate().stream().flatMap(Optional::stream).mapToDouble(rate -> 2 * rate).sum();
    assertThat(charted).isBetween(130.0, 200.0);
    assertThat(curves.arrivalRate().subList(0, 9))
        .as("unseen is not none")
        .containsOnly(Optional.empty());
    assertThat(curves.arrivalRate().get(11).orElseThrow()).isGreaterThan(4);
  }

  @Test
  void aPoolThatIsShortSavesNothing() throws IOException {
    Recorded a = host("a");
    run(100);
    double idle = a.totals(History.CLUSTER).workerHoursSaved();
    a.host.limits = new HostLimits(85, 85, 0.2, OptionalInt.of(1));
    a.host.reload();
    cluster.source.flood("jobs");
    run(100);

    assertThat(idle).isEqualTo(0.11);
    assertThat(a.totals(History.CLUSTER).workerHoursSaved()).isEqualTo(idle);
  }

  @Test
  void aHistoryThatCannotBeWrittenIsToldOnce() throws IOException {
    Recorded a = host("a");
    Files.delete(directory.resolve("a"));
    run(30);

    assertThat(a.problems).singleElement().asString().contains("history.db");
  }
}
