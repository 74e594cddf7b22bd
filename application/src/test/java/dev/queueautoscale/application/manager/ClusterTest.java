package dev.queueautoscale.application.manager;

import static dev.queueautoscale.application.testing.Workloads.exclusive;
import static dev.queueautoscale.application.testing.Workloads.queue;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.testing.FakeSource;
import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.checkpoint.Checkpoints;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTest {
  private TestCluster cluster;
  private TestHost a;
  private TestHost b;
  private TestHost c;

  private void start(TestCluster made) {
    cluster = made;
    a = cluster.host("a", 10, ofHours(-5)).start();
    b = cluster.host("b", 10, ofHours(7)).start();
    c = cluster.host("c", 10).start();
  }

  /** Twelve workers, four on each host, with a in the lead. */
  private void loaded() {
    start(TestCluster.of(queue("jobs", 0, 12)));
    cluster.source.flood("jobs");
    cluster.run(30);
    assertThat(spread()).containsExactly(4, 4, 4);
  }

  private List<Integer> spread() {
    return cluster.hosts.stream().map(host -> host.running("jobs")).toList();
  }

  @Test
  void aLeaderSuspendedPastItsLeaseIsRejectedAndStepsDown() {
    loaded();
    a.link.delayNextPublish = true;
    cluster.run(1);
    a.suspended = true;
    cluster.run(16);
    assertThat(cluster.leader()).isSameAs(b);
    assertThat(a.link.inFlight.get(0).getAsBoolean()).isFalse();
    a.suspended = false;
    cluster.run(30);
    assertThat(cluster.leader()).isSameAs(b);
    assertThat(cluster.running("jobs")).isEqualTo(12);
  }

  @Test
  void jitterInCountsAndCapacitiesMovesNoWorker() {
    cluster = TestCluster.of(queue("jobs", 7, 7));
    Random random = new Random(1);
    for (String id : List.of("a", "b", "c")) {
      TestHost host = cluster.host(id, 100);
      // Memory for 4, 5 or 6 workers in all.
      host.probe =
          () ->
              Optional.of(
                  new HostLoad(
                      new Resources(64, 10_000),
                      new Resources(
                          0,
                          8500 - 128 * (4 + random.nextInt(3) - host.processes.alive().size()))));
      host.start();
    }
    cluster.run(30);
    List<Integer> before = spread();
    for (int round = 0; round < 40; round++) {
      cluster.hosts.get(random.nextInt(3)).processes.alive().get(0).exit(0);
      cluster.run(15);
    }
    assertThat(spread()).isEqualTo(before);
    assertThat(cluster.hosts).allSatisfy(host -> assertThat(host.processes.stops).isZero());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 10})
  void aStoreThatRestartsEmptyNeitherDoublesNorDropsThePool(int secondsUntilOthersReconnect) {
    loaded();
    cluster.store.restartEmpty();
    b.link.cut = true;
    c.link.cut = true;
    cluster.run(secondsUntilOthersReconnect);
    b.link.cut = false;
    c.link.cut = false;
    cluster.run(60);
    assertThat(spread()).containsExactly(4, 4, 4);
    assertThat(cluster.starts()).isEqualTo(12);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 14, 18, 29, 40})
  void anOutageThatKeepsItsDataNeitherDoublesNorDropsThePoolNorTheHostCount(int seconds) {
    loaded();
    cluster.hosts.forEach(host -> host.link.cut = true);
    cluster.run(seconds);
    c.link.cut = false;
    cluster.run(2);
    assertThat(cluster.summary().scaleSignal().recommendedHosts()).isEqualTo(3);
    cluster.hosts.forEach(host -> host.link.cut = false);
    cluster.run(60);
    assertThat(spread()).containsExactly(4, 4, 4);
    assertThat(cluster.starts()).isEqualTo(12);
  }

  @Test
  void theWorkersOfAHostThatComesBackAreSurplus() {
    start(TestCluster.of(queue("jobs", 6, 20)));
    cluster.run(100);
    c.suspended = true;
    cluster.run(20);
    c.suspended = false;
    cluster.run(3);
    assertThat(cluster.running("jobs")).isEqualTo(6);
  }

  @Test
  void aLeaderThatAloneIsBlindGivesWay() {
    start(TestCluster.of(queue("jobs", 0, 12)));
    a.source = new FakeSource();
    a.source.down = true;
    a.start();
    cluster.source.flood("jobs");
    cluster.run(30);
    assertThat(cluster.leader()).isNotSameAs(a);
    assertThat(cluster.running("jobs")).isEqualTo(12);
  }

  @Test
  void aWorkloadThatTheLeaderLacksIsNamed() {
    start(TestCluster.of(queue("jobs", 1, 1)));
    c.workloads = List.of(queue("jobs", 1, 1), queue("new", 1, 1));
    c.start();
    cluster.run(5);
    assertThat(cluster.summary().managers().get(2).unsizedWorkloads()).containsExactly("new");
  }

  @Test
  void hostsHoldAndReplaceWorkersWhileTheStoreIsDownAndSaySoOnce() {
    loaded();
    cluster.hosts.forEach(host -> host.link.cut = true);
    cluster.source.empty("jobs");
    b.processes.alive().get(0).exit(0);
    cluster.run(300);
    assertThat(spread()).containsExactly(4, 4, 4);
    assertThat(b.log.of(Event.CoordinationLost.class)).hasSize(1);
  }

  @Test
  void theNextLeaderKnowsTheAgesAndTheJobTime() {
    start(TestCluster.of(queue("jobs", 6, 6)));
    cluster.run(20);
    // Like a list of opaque jobs: the source knows only how long it has itself been watching.
    AtomicLong watchedSince = new AtomicLong(21);
    cluster.source.show(
        "jobs",
        () ->
            new QueueReading(
                5000 - 2 * cluster.clock.seconds(),
                Optional.of(
                    new Age(
                        ofSeconds(Math.max(0, cluster.clock.seconds() - watchedSince.get())),
                        true)),
                false,
                Counters.NONE));
    cluster.run(60);
    a.shutDown();
    watchedSince.set(81);
    cluster.run(1);

    assertThat(cluster.leader()).isSameAs(b);
    assertThat(cluster.summary().workloads().get(0).oldestJobAge()).contains(60.0);
    assertThat(
            Checkpoints.restore(cluster.store.data().checkpoints(List.of("jobs")).get("jobs"))
                .measured()
                .jobTime()
                .measured())
        .isTrue();
    assertThat(a.log.of(Event.SlaBreached.class)).hasSize(1);
    assertThat(b.log.of(Event.SlaBreached.class)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8})
  void aManagerThatIsReplacedOrRestartedRejoinsWithItsWorkers(int secondsDown) {
    loaded();
    a.crash();
    cluster.run(secondsDown);
    a.start();
    cluster.run(60);
    assertThat(spread()).containsExactly(4, 4, 4);
    assertThat(cluster.starts()).isEqualTo(12);
  }

  @Test
  void aManagerThatShutsDownGivesUpLeaseAndShareAtOnceButReportsUntilDrained() {
    start(TestCluster.of(queue("jobs", 6, 20)));
    a.processes.drainTime = ofSeconds(40);
    cluster.run(30);
    a.shutDown();
    cluster.run(2);
    assertThat(cluster.leader()).isSameAs(b);
    assertThat(spread()).containsExactly(0, 3, 3);
    cluster.run(30);
    assertThat(cluster.summary().managers().get(0))
        .extracting(ManagerSummary::leaving, ManagerSummary::drainingWorkers)
        .containsExactly(true, 2);
    cluster.run(10);
    assertThat(cluster.summary().managerCount()).isEqualTo(2);
  }

  @Test
  void theMaximumHoldsAcrossHostsWhileWorkersMove() {
    loaded();
    a.processes.drainTime = ofSeconds(40);
    a.shutDown();
    cluster.run(60, () -> assertThat(cluster.alive("jobs")).isLessThanOrEqualTo(12));
    assertThat(spread()).containsExactly(0, 6, 6);
  }

  @Test
  void theTotalLimitCapsAllWorkloadsTogether() {
    start(new TestCluster(true, OptionalInt.of(9), queue("jobs", 0, 20), queue("more", 0, 20)));
    cluster.hosts.forEach(host -> host.processes.drainTime = ofSeconds(20));
    cluster.source.flood("jobs");
    cluster.run(30);
    cluster.source.flood("more");
    cluster.run(
        60, () -> assertThat(cluster.alive("jobs") + cluster.alive("more")).isLessThanOrEqualTo(9));
    assertThat(List.of(cluster.running("jobs"), cluster.running("more"))).containsExactly(5, 4);
    assertThat(cluster.summary().scaleSignal().action()).isEqualTo(ScaleSignal.Action.HOLD);
  }

  @Test
  void workersMoveToANewHostAFewAtATime() {
    cluster = TestCluster.of(queue("jobs", 16, 30));
    cluster.host("a", 20).start();
    cluster.run(30);
    b = cluster.host("b", 20).start();
    cluster.run(15);
    assertThat(spread()).containsExactly(14, 2);
    cluster.run(120);
    assertThat(spread()).containsExactly(9, 7);
  }

  @Test
  void aWorkloadGoesOnlyToHostsThatKnowIt() {
    start(TestCluster.of(queue("jobs", 6, 6), queue("new", 4, 4)));
    c.workloads = List.of(queue("jobs", 6, 6));
    c.fingerprint = new Fingerprint(c.fingerprint.stores(), "older");
    c.start();
    cluster.run(30);
    assertThat(cluster.running("new")).isEqualTo(4);
    assertThat(cluster.summary().managers())
        .extracting(ManagerSummary::configDiffers)
        .containsExactly(false, false, true);
  }

  @Test
  void aManagerOfAnotherEnvironmentIsRefused() {
    loaded();
    TestHost staging = cluster.host("staging", 10);
    staging.fingerprint = new Fingerprint(Map.of("main", "staging"), "settings");
    staging.start();
    assertThatThrownBy(() -> cluster.run(1))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("reads its queues from elsewhere");
  }

  @Test
  void twoHostsOfTenUnderADemandOfFortyFiveAskForFive() {
    assertThat(Specimens.overloaded().summary().scaleSignal())
        .isEqualTo(
            new ScaleSignal(ScaleSignal.Action.SCALE_UP, "45 workers wanted, room for 20", 2, 5));
  }

  @Test
  void anExclusiveWorkerMovesOnlyOnceItsJobIsOver() {
    start(TestCluster.of(exclusive("jobs")));
    cluster.run(30);
    assertThat(spread()).containsExactly(1, 0, 0);
    a.processes.drainTime = ofMinutes(5);
    a.shutDown();
    cluster.run(304, () -> assertThat(cluster.alive("jobs")).isLessThanOrEqualTo(1));
    assertThat(spread()).containsExactly(0, 1, 0);
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "false, true"})
  void aCutOffExclusiveWorkerIsStoppedAndGetsTheGraceToFinish(
      boolean suspended, boolean storeEmptied) {
    start(TestCluster.of(exclusive("jobs")));
    cluster.run(30);
    a.processes.drainTime = ofSeconds(60);
    a.link.cut = true;
    a.suspended = suspended;
    if (storeEmptied) {
      cluster.store.restartEmpty();
    }
    cluster.run(10);
    assertThat(spread()).containsExactly(0, 0, 0);
    cluster.run(70, () -> assertThat(cluster.alive("jobs")).isLessThanOrEqualTo(1));
    assertThat(spread()).containsExactly(0, 1, 0);
  }

  @Test
  void everyManagerAnnouncesChangesAndOnlyTheLeaderItsSummaries() {
    loaded();
    a.crash();
    cluster.run(20);
    assertThat(c.log.of(Event.ClusterLeaderChanged.class))
        .extracting(
            Event.ClusterLeaderChanged::previousLeaderId,
            Event.ClusterLeaderChanged::currentLeaderId,
            Event.ClusterLeaderChanged::observedByManagerId)
        .containsExactly(
            tuple(Optional.empty(), Optional.of("a"), "c"),
            tuple(Optional.of("a"), Optional.of("b"), "c"));
    assertThat(c.log.of(Event.ClusterManagerPresenceChanged.class))
        .last()
        .isEqualTo(
            new Event.ClusterManagerPresenceChanged(
                "shop",
                List.of("b", "c"),
                List.of(),
                List.of("a"),
                Optional.of("b"),
                "c",
                TestClock.START.plusSeconds(45)));
    assertThat(c.log.of(Event.ClusterSummaryPublished.class)).isEmpty();
    List<Event> events = b.log.all();
    assertThat(events.subList(events.size() - 2, events.size()))
        .containsExactly(
            new Event.ClusterSummaryPublished("shop", "b", cluster.summary(), cluster.clock.now()),
            new Event.ClusterScalingSignalUpdated(
                "shop",
                "b",
                2,
                2,
                20,
                12,
                ScaleSignal.Action.HOLD,
                "12 workers wanted, room for 20"));
  }

  @Test
  void aClusterOfOneDecidesAsASingleHostDoes() {
    List<Event> alone = wave(TestCluster.singleHost(queue("jobs", 0, 8)));
    assertThat(wave(TestCluster.of(queue("jobs", 0, 8)))).isEqualTo(alone);
    assertThat(alone)
        .extracting(event -> event.getClass().getSimpleName())
        .contains("WorkersScaled", "SlaBreached", "SlaRecovered");
  }

  private static List<Event> wave(TestCluster made) {
    TestHost host = made.host("a", 10).start();
    made.run(20);
    made.source.show("jobs", () -> QueueReading.of(40, ofSeconds(made.clock.seconds() - 21)));
    made.run(50);
    made.source.empty("jobs");
    made.run(300);
    return host.log.all().stream()
        .filter(event -> !event.getClass().getSimpleName().startsWith("Cluster"))
        .toList();
  }
}
