package dev.queueautoscale.application.remote;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.SharedLimit;
import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.FakePlatform;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteFleetsTest {
  private final FakePlatform platform = new FakePlatform();
  private final Workload jobs = Workloads.queue("jobs", 0, 8).runBy(Optional.of(platform.fleet()));
  private TestCluster cluster = TestCluster.singleHost(jobs);
  private TestHost host = cluster.host("a", 2);

  private void start(Workload... workloads) {
    cluster = TestCluster.singleHost(workloads);
    host = cluster.host("a", 2).start();
  }

  private WorkloadSummary summary() {
    return cluster.summary().workload("jobs").orElseThrow();
  }

  private List<String> logged() {
    return host.log.of(Event.TroubleNoticed.class).stream()
        .map(Event.TroubleNoticed::trouble)
        .toList();
  }

  private void inFlight(long running) {
    cluster.source.show(
        "jobs", () -> QueueReading.of(0, Duration.ZERO).with(Counters.NONE.withInFlight(running)));
  }

  /** As a store with heartbeats shows them. */
  private void busy(String... pods) {
    Hints hints =
        new Hints(0, Optional.empty(), Optional.empty(), OptionalLong.of(pods.length), false);
    cluster.source.show(
        "jobs",
        () -> new QueueReading(0, Optional.of(Age.of(Duration.ZERO)), false, Counters.NONE, hints));
    cluster.source.workerStatuses =
        platform.members.stream()
            .map(
                pod ->
                    new WorkerStatus(
                        pod,
                        1,
                        Optional.empty(),
                        List.of(pods).contains(pod),
                        WorkerStatus.Role.UNKNOWN))
            .toList();
  }

  @Test
  void aFleetGrowsPastTheHostsRoomBesideALocalQueueAndGoesBackToZero() {
    start(jobs, Workloads.queue("local", 0, 8));
    cluster.source.flood("jobs");
    cluster.source.flood("local");
    cluster.run(60);
    assertThat(platform.size()).isEqualTo(8);
    assertThat(cluster.alive("jobs")).isZero();
    assertThat(cluster.alive("local")).isEqualTo(2);
    assertThat(summary().currentWorkers()).isEqualTo(8);

    inFlight(0);
    cluster.run(180);
    assertThat(platform.size()).isZero();
    assertThat(platform.writes).as("only changes are written").doesNotHaveDuplicates();
  }

  @Test
  void onlyTheIdlePodsGoWhileOneHasALongJob() {
    platform.setSize(4);
    host.start();
    busy("pod-0");
    cluster.run(11);
    assertThat(platform.size()).as("before a heartbeat could have shown a new job").isEqualTo(4);
    cluster.run(120);
    assertThat(platform.members).containsExactly("pod-0");

    busy();
    cluster.run(60);
    assertThat(platform.size()).isZero();
  }

  @Test
  void aPendingPodThatStartsJustAsTheFleetShrinksIsStillTheOneToGo() {
    platform.setSize(1);
    busy("pod-0");
    platform.setSize(2);
    platform.pending.add("pod-1");
    platform.beforeResize = platform.pending::clear;
    host.start();
    cluster.run(120);

    assertThat(platform.members).containsExactly("pod-0");
  }

  @Test
  void aCountThatLagsMustShowNoJobForAsLongAsItMayLag() {
    platform.setSize(2);
    host.start();
    inFlight(2);
    cluster.run(90);
    Hints lagging =
        new Hints(
            0,
            Optional.empty(),
            Optional.empty(),
            OptionalLong.empty(),
            false,
            Optional.of(ofSeconds(60)));
    cluster.source.show(
        "jobs",
        () ->
            new QueueReading(
                0,
                Optional.of(Age.of(Duration.ZERO)),
                false,
                Counters.NONE.withInFlight(0),
                lagging));
    cluster.store.controls().update((controls, now) -> controls.pausing("jobs"));
    cluster.run(60);
    assertThat(platform.size()).isEqualTo(2);

    cluster.run(10);
    assertThat(platform.size()).isZero();
  }

  @Test
  void aRepeatedReadingProvesNothingButDoesNotKeepAFleetForGood() {
    platform.setSize(2);
    host.start();
    Hints repeated = Hints.NONE.withNewestJobAge(Optional.of(Duration.ZERO));
    QueueReading stale =
        new QueueReading(
            0, Optional.of(Age.of(Duration.ZERO)), false, Counters.NONE.withInFlight(0), repeated);
    inFlight(2);
    cluster.run(5);
    cluster.source.show("jobs", () -> stale);
    cluster.run(200);
    assertThat(platform.size()).isEqualTo(2);

    for (int read = 0; read < 2; read++) {
      inFlight(0);
      cluster.run(1);
      cluster.source.show("jobs", () -> stale);
      cluster.run(10);
    }
    assertThat(platform.size()).isZero();
  }

  @Test
  void aStoreThatNamesOnlyBusyWorkersLetsTheOthersGo() {
    platform.setSize(1);
    host.start();
    busy("pod-0");
    inFlight(1);
    cluster.run(30);
    cluster.source.workerStatuses = List.of();
    inFlight(0);
    cluster.run(120);

    assertThat(platform.size()).isZero();
  }

  @Test
  void aPodThatHasDroppedOutOfItsStoreMayStillHaveAJob() {
    platform.setSize(1);
    host.start();
    busy();
    cluster.run(5);
    cluster.source.workerStatuses = List.of();
    cluster.run(300);
    assertThat(platform.size()).isOne();

    busy();
    cluster.run(60);
    assertThat(platform.size()).isZero();
  }

  @Test
  void podsThatAreNeverIdleGoAfterAWhileIfTheGraceOutlastsAnyJob() {
    platform.grace = Duration.ofHours(1);
    platform.setSize(4);
    WorkerSettings threaded =
        new WorkerSettings(
            0,
            8,
            25,
            Duration.ZERO,
            ofSeconds(10),
            new Timeouts(Optional.empty(), Optional.empty()),
            Recycling.NEVER,
            true,
            false);
    start(Workloads.with("jobs", threaded).runBy(Optional.of(platform.fleet())));
    busy("pod-0", "pod-1", "pod-2", "pod-3");
    cluster.run(25);
    assertThat(platform.size()).isEqualTo(4);

    cluster.run(300);
    assertThat(platform.size()).isOne();
  }

  @Test
  void aPlatformThatSilentlyCreatesNoWorkersIsNamedAndNotGrownInto() {
    platform.quota = 1;
    platform.setSize(2);
    host.start();
    inFlight(2);
    cluster.run(90);
    cluster.source.flood("jobs");
    cluster.run(60);

    assertThat(platform.size()).isEqualTo(2);
    assertThat(logged()).filteredOn(line -> line.contains("look for a quota")).hasSize(1);
  }

  @Test
  void aFleetIsScaledForOnlyOneWorkload() {
    start(jobs, Workloads.queue("twin", 0, 8).runBy(jobs.fleet()));
    cluster.source.flood("jobs");
    cluster.source.show(
        "twin", () -> QueueReading.of(0, Duration.ZERO).with(Counters.NONE.withInFlight(0)));
    cluster.run(300);

    assertThat(platform.writes).isSorted().endsWith(8);
    assertThat(logged()).singleElement().asString().contains("it is the fleet of 'jobs'");
  }

  @Test
  void aFleetThatCannotChooseWaitsAndSaysOnceWhatToSet() {
    platform.markable = false;
    platform.setSize(4);
    host.start();
    busy("pod-0");
    cluster.run(300);

    assertThat(platform.writes).isEmpty();
    assertThat(summary().reason())
        .contains("held at 4, since a worker that would go may have a job");
    assertThat(logged())
        .singleElement()
        .asString()
        .contains("after 30 s", "max_job_seconds", "terminationGracePeriodSeconds");
  }

  @ParameterizedTest
  @CsvSource({
    // The grace, the worker's own, max_job_seconds, and the size that is left.
    "30,,, 4",
    "3600,,, 0",
    "3600, 25,, 4",
    "30,, 20, 0",
    "30,, 40, 4",
    "60, 25, 40, 4"
  })
  void whereJobsCannotBeSeenBothGracesMustOutlastThem(
      int grace, Integer own, Integer longestJob, int left) {
    platform.named = false;
    platform.grace = ofSeconds(grace);
    platform.setSize(4);
    Timeouts timeouts =
        new Timeouts(Optional.empty(), Optional.ofNullable(longestJob).map(Duration::ofSeconds));
    var workers =
        new WorkerSettings(
            0, 8, 1, Duration.ZERO, ofSeconds(10), timeouts, Recycling.NEVER, true, false);
    var fleet =
        new RemoteFleet(
            "the fleet",
            Optional.of(platform),
            "one",
            false,
            Optional.empty(),
            Optional.ofNullable(own).map(Duration::ofSeconds));
    start(Workloads.with("jobs", workers).runBy(Optional.of(fleet)));
    cluster.run(300);

    assertThat(platform.size()).isEqualTo(left);
  }

  @Test
  void drainingWorkersAndARolloutCountTowardsTheMaximum() {
    platform.draining = 2;
    platform.rollout = Optional.of(new FleetState.Rollout(0, 25));
    host.start();
    cluster.source.flood("jobs");
    cluster.run(60);
    assertThat(platform.size()).isEqualTo(4);

    inFlight(0);
    cluster.run(180);
    assertThat(platform.size()).isEqualTo(4);
    assertThat(summary().reason()).contains("a rollout is under way");

    platform.rollout = Optional.empty();
    cluster.source.flood("jobs");
    cluster.run(60);
    assertThat(platform.size()).isEqualTo(6);
  }

  @Test
  void itDoesNotGrowIntoAnObstacle() {
    platform.setSize(1);
    platform.obstacle = Optional.of(Trouble.ofFleet("No node has room."));
    host.start();
    cluster.source.flood("jobs");
    cluster.run(60);

    assertThat(platform.writes).isEmpty();
    assertThat(logged()).containsExactly("No node has room.");
  }

  @Test
  void oneForeignWriteIsCorrectedButARivalIsYieldedTo() {
    host.start();
    cluster.source.flood("jobs");
    cluster.run(60);
    platform.setSize(1);
    cluster.run(10);
    assertThat(platform.size()).isEqualTo(8);
    assertThat(logged()).isEmpty();

    platform.writes.clear();
    for (int round = 0; round < 8; round++) {
      platform.setSize(1);
      cluster.run(15);
    }
    assertThat(platform.writes).hasSize(1);
    assertThat(logged()).singleElement().asString().contains("a size that we did not set");

    cluster.run(300);
    assertThat(platform.size()).isEqualTo(8);
  }

  @Test
  void aPlatformThatFailsIsToldOfOnceAndStallsNoOtherQueue() {
    platform.readFailure = Optional.of(new PlatformException("429", ofSeconds(30)));
    start(jobs, Workloads.queue("local", 0, 2));
    cluster.source.flood("jobs");
    cluster.source.flood("local");
    cluster.run(100);
    assertThat(platform.reads).isEqualTo(4);
    assertThat(summary().desiredWorkers()).isEmpty();
    assertThat(cluster.alive("local")).isEqualTo(2);

    platform.readFailure = Optional.empty();
    platform.writeFailure = Optional.of(new PlatformException("403"));
    cluster.run(200);
    assertThat(platform.writes).hasSizeBetween(3, 12);
    assertThat(logged())
        .containsExactly(
            "the fleet can't be read, so it keeps its size: 429.",
            "the fleet can't be changed, so it keeps its size: 403.");
    assertThat(host.log.of(Event.WorkersScaled.class))
        .filteredOn(event -> event.workload().equals("jobs"))
        .hasSize(2);

    platform.writeFailure = Optional.empty();
    cluster.run(90);
    assertThat(platform.size()).isEqualTo(8);
    assertThat(summary().workerTroubles()).isEmpty();
  }

  @Test
  void itKeepsItsSizeWhileBlindAndWhenTheManagerStops() {
    platform.grace = Duration.ofHours(1);
    platform.setSize(5);
    cluster.source.down = true;
    host.start();
    cluster.run(120);
    host.shutDown();
    cluster.source.down = false;
    cluster.run(120);

    assertThat(host.managed()).isFalse();
    assertThat(platform.writes).isEmpty();
  }

  @Test
  void onlyTheLeaderReadsAndWritesAndItsSuccessorKeepsTheSize() {
    cluster = TestCluster.of(jobs);
    FakePlatform others = new FakePlatform();
    host = cluster.host("a", 2).start();
    TestHost second = cluster.host("b", 2);
    second.workloads = List.of(jobs.runBy(Optional.of(others.fleet())));
    second.start();
    cluster.source.flood("jobs");
    cluster.run(60);
    assertThat(platform.size()).isEqualTo(8);
    assertThat(others.reads).isZero();

    others.setSize(8);
    host.crash();
    cluster.run(60);
    assertThat(cluster.leader()).isSameAs(second);
    assertThat(summary().targetWorkers()).isEqualTo(8);
    assertThat(others.writes).isEmpty();
  }

  @Test
  void aPlatformThatTakesOneCallAtATimeIsNotReadWhileItIsChanged() {
    platform.oneCallAtATime = true;
    host.start();
    cluster.source.flood("jobs");
    for (int tick = 0; tick < 60; tick++) {
      int calls = platform.reads + platform.writes.size();
      cluster.run(1);
      assertThat(platform.reads + platform.writes.size()).isLessThanOrEqualTo(calls + 1);
    }

    assertThat(platform.size()).isEqualTo(8);
  }

  @Test
  void aPinAndAPauseApply() {
    host.start();
    inFlight(0);
    Pin pin = new Pin(3, false, cluster.clock.now().plusSeconds(3600));
    cluster.store.controls().update((controls, now) -> controls.pinning("jobs", pin));
    cluster.run(10);
    assertThat(platform.size()).isEqualTo(3);

    cluster.store.controls().update((controls, now) -> controls.pausing("jobs"));
    cluster.run(10);
    assertThat(platform.size()).isZero();
  }

  @Test
  void aSharedLimitHoldsOverLocalAndRemoteWorkers() {
    platform.grace = Duration.ofHours(1);
    cluster = TestCluster.singleHost(jobs, Workloads.queue("local", 0, 8));
    cluster.share(new SharedLimit("db", List.of("*"), 6));
    host = cluster.host("a", 20).start();
    cluster.source.flood("jobs");
    cluster.run(60);
    assertThat(platform.size()).isEqualTo(6);

    cluster.source.flood("local");
    cluster.run(
        60, () -> assertThat(platform.size() + cluster.alive("local")).isLessThanOrEqualTo(6));
    assertThat(platform.size()).isEqualTo(3);
    assertThat(cluster.alive("local")).isEqualTo(3);
  }

  @Test
  void aQueueThatAReloadHandsToAFleetDrainsItsLocalWorkers() {
    start(Workloads.queue("jobs", 2, 2));
    cluster.run(10);
    host.workloads = List.of(Workloads.queue("jobs", 2, 2).runBy(Optional.of(platform.fleet())));
    host.reload();
    cluster.run(30);

    assertThat(cluster.alive("jobs")).isZero();
    assertThat(platform.size()).isEqualTo(2);
  }

  @Test
  void aDryRunOnlyReadsAndAFleetAtRestIsSeldomRead() {
    start(new Catalog(List.of(jobs), List.of(), List.of(), 0).onlyAdvising().configured().get(0));
    cluster.run(100);
    assertThat(platform.reads).isLessThanOrEqualTo(21);

    cluster.source.flood("jobs");
    cluster.run(30);
    assertThat(summary().desiredWorkers().orElseThrow()).isPositive();
    assertThat(platform.writes).isEmpty();
  }
}
