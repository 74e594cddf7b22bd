package dev.queueautoscale.application.manager;

import static dev.queueautoscale.application.testing.Workloads.queue;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.FakeWorker;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SingleHostTest {
  private TestCluster cluster;
  private TestHost host;

  private void start(int hostLimit, Workload... workloads) {
    cluster = TestCluster.singleHost(workloads);
    host = cluster.host("a", hostLimit).start();
  }

  @Test
  void scalesFromZeroOnTheFirstTickAndBack() {
    start(100, queue("jobs", 0, 10));
    cluster.run(5);
    assertThat(cluster.starts()).isZero();
    cluster.source.show("jobs", () -> QueueReading.of(1, Duration.ZERO));
    cluster.run(1);
    assertThat(host.running("jobs")).isEqualTo(1);
    cluster.source.empty("jobs");
    cluster.run(200);
    assertThat(cluster.alive("jobs")).isZero();
    assertThat(host.log.of(Event.WorkersScaled.class))
        .extracting(Event.WorkersScaled::to)
        .containsExactly(1, 0);
  }

  @Test
  void holdsAndReplacesWorkersWhileTheSourceIsDownAndSaysSoOnce() {
    start(100, queue("jobs", 0, 8));
    cluster.source.flood("jobs");
    cluster.run(40);
    cluster.source.down = true;
    cluster.run(1);
    host.processes.running("jobs").get(0).exit(1);
    cluster.run(300, () -> assertThat(host.running("jobs")).isEqualTo(8));
    assertThat(cluster.summary().workloads().get(0).pending()).isEmpty();
    assertThat(cluster.summary().workloads().get(0).sourceError()).contains("it is down");
    cluster.source.down = false;
    cluster.run(2);
    assertThat(host.log.of(Event.SourceLost.class)).hasSize(1);
    assertThat(host.log.of(Event.SourceRecovered.class)).hasSize(1);
  }

  @Test
  void drainingWorkersCountAgainstTheMaximumAndAreNeverKilledEarly() {
    start(100, queue("jobs", 0, 50));
    host.processes.drainTime = ofMinutes(10);
    for (int wave = 0; wave < 4; wave++) {
      cluster.source.flood("jobs");
      cluster.run(100, () -> assertThat(cluster.alive("jobs")).isLessThanOrEqualTo(50));
      cluster.source.empty("jobs");
      cluster.run(300, () -> assertThat(cluster.alive("jobs")).isLessThanOrEqualTo(50));
    }
    assertThat(cluster.starts()).isGreaterThan(50);
    assertThat(host.log.of(Event.WorkerKilled.class)).isEmpty();
  }

  @Test
  void aWorkerThatOutlastsTheShutdownTimeoutIsKilled() {
    start(
        100,
        Workloads.with(
            "jobs",
            new WorkerSettings(
                1,
                1,
                1,
                Duration.ZERO,
                WorkerSettings.DEFAULT.linger(),
                new Timeouts(Optional.of(ofSeconds(30)), Optional.empty()),
                Recycling.NEVER,
                true,
                false)));
    host.processes.drainTime = ofHours(9);
    cluster.run(1);
    host.shutDown();
    cluster.run(29);
    assertThat(cluster.alive("jobs")).isEqualTo(1);
    cluster.run(2);
    assertThat(host.log.of(Event.WorkerKilled.class))
        .containsExactly(
            new Event.WorkerKilled(
                "jobs", 1, ofSeconds(30), Event.WorkerKilled.Cause.SHUTDOWN_TIMEOUT));
    assertThat(host.managed()).isFalse();
  }

  @Test
  void crashingWorkersBackOffWithoutTouchingOtherQueuesAndRecover() {
    start(100, queue("bad", 2, 2), queue("good", 2, 2));
    List<Long> startedAt = new ArrayList<>();
    host.processes.onLaunch =
        worker -> {
          if (worker.workload().equals("bad")) {
            startedAt.add(cluster.clock.seconds());
            worker.exit(1);
          }
        };
    cluster.run(200);
    assertThat(startedAt.stream().distinct())
        .containsExactly(1L, 3L, 6L, 11L, 20L, 37L, 70L, 131L, 192L);
    assertThat(host.running("good")).isEqualTo(2);
    assertThat(cluster.summary().workloads().get(0).crashingOn()).containsExactly("a");

    host.processes.onLaunch = worker -> {};
    cluster.run(100);
    assertThat(host.running("bad")).isEqualTo(2);
    assertThat(cluster.summary().workloads().get(0).crashingOn()).isEmpty();
  }

  @Test
  void aWorkerThatExitsCleanlyIsReplacedOnTheNextTick() {
    start(100, queue("jobs", 1, 1));
    for (int round = 0; round < 10; round++) {
      cluster.run(1);
      assertThat(host.running("jobs")).isEqualTo(1);
      cluster.run(3);
      host.processes.running("jobs").get(0).exit(0);
    }
  }

  @Test
  void aLaunchThatFailsBacksOffToo() {
    start(100, queue("jobs", 5, 5));
    host.processes.broken = true;
    cluster.run(10);
    assertThat(host.log.of(Event.WorkerLaunchFailed.class))
        .extracting(event -> event.backoff().toSeconds())
        .containsExactly(1L, 2L, 4L, 8L);
  }

  @Test
  void theNewestWorkersAreStoppedFirst() {
    start(100, queue("jobs", 2, 6));
    cluster.run(1);
    cluster.source.flood("jobs");
    cluster.run(20);
    cluster.source.empty("jobs");
    cluster.run(600);
    assertThat(host.processes.alive()).extracting(FakeWorker::pid).containsExactly(1L, 2L);
  }

  @Test
  void outputIsMarkedWithQueueAndPid() {
    start(100, queue("jobs", 1, 1));
    cluster.run(1);
    host.processes.alive().get(0).print("last words");
    host.processes.alive().get(0).exit(0);
    cluster.run(1);
    assertThat(host.log.of(Event.WorkerOutput.class))
        .containsExactly(new Event.WorkerOutput("jobs", 1, "last words"));
  }

  @Test
  void aNewManagerAdoptsThePoolWithoutHistoryAndDrainsQueuesThatAreGone() {
    start(100, queue("jobs", 0, 8), queue("old", 2, 2));
    cluster.source.flood("jobs");
    cluster.run(20);
    cluster.source.empty("jobs");
    cluster.store.restartEmpty();
    host.workloads = List.of(queue("jobs", 0, 8));
    host.start();
    cluster.run(15, () -> assertThat(host.running("jobs")).isEqualTo(8));
    assertThat(cluster.starts()).isEqualTo(10);
    assertThat(cluster.alive("old")).isZero();
  }

  @Test
  void floodedQueuesNeverTakeAThirdsMinimum() {
    start(10, queue("a", 0, 100), queue("b", 0, 100), queue("c", 1, 5));
    cluster.source.flood("a");
    cluster.source.flood("b");
    cluster.run(
        300,
        () -> {
          assertThat(host.running("c")).isEqualTo(1);
          assertThat(host.processes.alive().size()).isLessThanOrEqualTo(10);
        });
    assertThat(List.of(host.running("a"), host.running("b"))).containsExactly(5, 4);
    assertThat(cluster.summary().workloads().get(0).reason())
        .endsWith("cut to 5 for lack of capacity (limits.max_workers): b has 4, c has 1");
  }

  @Test
  void queuesTakeTurnsWhenEvenTheirMinimumsDoNotFit() {
    start(1, queue("a", 1, 5), queue("b", 1, 5));
    cluster.source.flood("a");
    cluster.source.flood("b");
    Set<String> served = new HashSet<>();
    cluster.run(130, () -> host.processes.alive().forEach(worker -> served.add(worker.workload())));
    assertThat(served).containsExactlyInAnyOrder("a", "b");
    assertThat(cluster.summary().takingTurns()).isTrue();
  }

  @Test
  void aBusyCpuStillLeavesEachQueueWithJobsAWorker() {
    cluster = TestCluster.singleHost(queue("a", 0, 9), queue("b", 0, 9), queue("c", 0, 9));
    host = cluster.host("a", 100);
    host.probe = () -> Optional.of(new HostLoad(new Resources(2, 8000), new Resources(2, 1000)));
    host.start();
    List.of("a", "b", "c").forEach(cluster.source::flood);
    cluster.run(100, () -> assertThat(Stream.of("a", "b", "c").map(host::running)).containsOnly(1));
  }

  @Test
  void aCpuThatOthersKeepBusyTakesNoPlaceFromWorkersThatExitOrMakeWay() {
    cluster = TestCluster.singleHost(queue("a", 0, 10), queue("b", 0, 10));
    host = cluster.host("a", 100);
    host.probe =
        () ->
            Optional.of(
                new HostLoad(
                    new Resources(8, 80_000),
                    new Resources(cluster.clock.seconds() < 30 ? 0 : 8, 1000)));
    host.start();
    cluster.source.flood("a");
    cluster.run(60);
    host.processes.alive().forEach(worker -> worker.exit(0));
    cluster.source.flood("b");
    cluster.run(60);
    assertThat(List.of(host.running("a"), host.running("b"))).containsExactly(5, 5);
  }

  @Test
  void aBreachAndItsEndAreEachAnnouncedOnce() {
    start(100, queue("jobs", 0, 1));
    cluster.source.show(
        "jobs", () -> QueueReading.of(5, ofSeconds(29 + 2 * (cluster.clock.seconds() % 2))));
    cluster.run(60);
    cluster.source.empty("jobs");
    cluster.run(5);
    assertThat(host.log.of(Event.SlaBreached.class))
        .containsExactly(new Event.SlaBreached("jobs", ofSeconds(31), ofSeconds(30)));
    assertThat(host.log.of(Event.SlaRecovered.class)).hasSize(1);
  }

  @Test
  void aBreachIsPredictedWhenTheMaximumCannotClearTheBacklog() {
    start(100, queue("jobs", 2, 2));
    cluster.run(5);
    cluster.source.show(
        "jobs",
        () ->
            QueueReading.of(
                1000 - 2 * cluster.clock.seconds(), ofSeconds(cluster.clock.seconds() - 6)));
    cluster.run(15);
    assertThat(host.log.of(Event.SlaBreachPredicted.class))
        .singleElement()
        .satisfies(
            event -> assertThat(event.predictedWait()).isBetween(ofSeconds(450), ofSeconds(550)));
    assertThat(host.log.of(Event.SlaBreached.class)).isEmpty();
  }
}
