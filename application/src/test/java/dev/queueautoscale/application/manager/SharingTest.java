package dev.queueautoscale.application.manager;

import static dev.queueautoscale.application.testing.Workloads.queue;
import static dev.queueautoscale.application.testing.Workloads.sharing;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Traffic;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One host with too little room, and jobs that are never interrupted. */
class SharingTest {
  private TestCluster cluster;
  private TestHost host;

  private void start(int room, Workload... workloads) {
    cluster = TestCluster.singleHost(workloads);
    host = cluster.host("a", room);
    host.templates = List.of(new Template("main", "t-*", "", name -> queue(name, 0, 10, 300)));
    host.start();
  }

  private WorkloadSummary summary(String name) {
    return cluster.summary().workload(name).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "2, 60, false",
    "2, 0, true",
    "60, 60, false",
    "60, 60, true",
    "60, 0, false",
    "600, 60, false"
  })
  void anUrgentQueueStaysOnTimeThroughAnImportThatKeepsWorking(
      int importSeconds, int leadSeconds, boolean counted) {

    start(10, queue("urgent", 1, 20, 10), queue("import", 0, 50, 300));
    Traffic urgent = cluster.traffic("urgent", 1).steady(2, 2);
    urgent.showsJobsInFlight = counted;
    cluster.run(leadSeconds);
    cluster.traffic("import", 2).batch(5000, importSeconds).showsJobsInFlight = counted;
    cluster.run(15);

    cluster.run(
        285,
        () -> {
          assertThat(cluster.alive("import")).isGreaterThanOrEqualTo(3);
          assertThat(host.processes.alive()).hasSizeLessThanOrEqualTo(10);
        });
    assertThat(urgent.lateShare(leadSeconds, 10)).isLessThan(0.01);
  }

  @Test
  void roomIsKeptForASurgeThatHasComeBeforeAndTheCutSaysForWhom() {
    start(12, queue("urgent", 0, 20, 10), queue("import", 0, 50, 300));
    Traffic urgent = cluster.traffic("urgent", 1);
    for (int surge = 0; surge < 2; surge++) {
      urgent.batch(12, 2);
      cluster.run(900);
    }
    cluster.traffic("import", 1).batch(5000, 120);
    cluster.run(300);
    assertThat(cluster.running("import")).isEqualTo(4);
    assertThat(summary("import").reason())
        .endsWith(
            "cut to 4 for lack of capacity (limits.max_workers): urgent has 0 and 8 kept free");

    // What the surges take is known to the next manager too.
    host.start();
    cluster.run(600);
    urgent.batch(12, 2);
    cluster.run(30);
    assertThat(urgent.lateShare(1800, 10)).isZero();
  }

  @Test
  void shortJobsBorrowThatRoomAndHandItBackInTime() {
    start(8, queue("urgent", 0, 20, 8), queue("a", 0, 50, 600), queue("b", 0, 9, 600));
    Traffic urgent = cluster.traffic("urgent", 1);
    cluster.traffic("a", 2).batch(50_000, 1);
    cluster.traffic("b", 3).batch(50_000, 1);
    for (int surge = 0; surge < 3; surge++) {
      cluster.run(120);
      assertThat(List.of(cluster.running("a"), cluster.running("b"))).containsExactly(4, 4);
      urgent.batch(12, 2);
    }
    cluster.run(30);
    assertThat(urgent.lateShare(0, 8)).isZero();
  }

  @Test
  void priorityOutranksATighterSla() {
    start(10, queue("tight", 0, 20, 5), sharing(queue("vip", 0, 20, 60), 1, List.of(), 99));
    cluster.source.flood("tight");
    cluster.source.flood("vip");
    cluster.run(60);
    assertThat(List.of(cluster.running("tight"), cluster.running("vip"))).containsExactly(1, 9);
    assertThat(summary("tight").reason()).endsWith("(limits.max_workers): vip has 9");
  }

  @Test
  void manyDiscoveredQueuesTakeTurnsBesideAMinimumAndAnUrgentQueue() {
    start(10, queue("listed", 2, 10, 600), queue("urgent", 0, 5, 10));
    IntStream.range(0, 24).forEach(i -> cluster.source.flood("t-" + i));
    cluster.source.flood("urgent");
    cluster.run(20);
    Set<String> served = new HashSet<>();
    cluster.run(
        9 * 63,
        () -> {
          assertThat(List.of(host.running("listed"), host.running("urgent"))).containsExactly(2, 5);
          host.processes.alive().forEach(worker -> served.add(worker.workload()));
        });
    assertThat(served).hasSize(26);
    assertThat(cluster.summary().takingTurns()).isTrue();
  }

  @Test
  void minimumsThatFillTheHostStarveNoQueueForGood() {
    start(4, queue("listed", 4, 10, 30));
    Traffic stray = cluster.traffic("t-1", 1).batch(3, 1);
    cluster.run(30, () -> assertThat(host.running("t-1")).isZero());
    cluster.run(300);
    assertThat(stray.lateShare(0, 300)).isZero();
    assertThat(summary("t-1").pending()).contains(0L);
    assertThat(host.running("listed")).isEqualTo(4);
  }

  @Test
  void workersThatOnlyWaitAreStartedPastABusyCpuAndOthersAreNot() {
    cluster = TestCluster.singleHost(queue("io", 0, 20, 60), queue("cpu", 0, 20, 10));
    host = cluster.host("a", 100);
    host.probe =
        () -> Optional.of(new HostLoad(new Resources(4, 80_000), new Resources(3.8, 1000)));
    host.processes.onLaunch =
        worker ->
            worker.usage =
                Optional.of(new Resources(worker.workload().equals("io") ? 0.005 : 0.5, 30));
    host.start();
    cluster.source.flood("cpu");
    cluster.source.flood("io");
    for (int wave = 0; wave < 3; wave++) {
      cluster.store.controls().update((controls, now) -> controls.resumingAll());
      cluster.run(60, () -> assertThat(cluster.alive("cpu")).isEqualTo(1));
      assertThat(cluster.running("io")).isEqualTo(20);
      cluster.store.controls().update((controls, now) -> controls.pausing("io"));
      cluster.run(30, () -> assertThat(cluster.alive("cpu")).isEqualTo(1));
    }
    assertThat(summary("cpu").reason())
        .endsWith("cut to 1 for lack of capacity (limits.max_cpu_percent)");
  }

  @Test
  void firstWorkersOnABusyCpuTakeNoWorkerFromAnUrgentQueueAndLeaveItNoMore() {
    start(100, queue("urgent", 0, 20, 10));
    host.probe =
        () ->
            Optional.of(
                new HostLoad(
                    new Resources(1.5, 80_000),
                    new Resources(cluster.clock.seconds() < 2 ? 0 : 1.5, 1000)));
    host.processes.drainTime = ofSeconds(5);
    host.start();
    cluster.source.flood("urgent");
    cluster.run(30);
    int held = cluster.running("urgent");
    assertThat(held).isBetween(2, 6);
    for (int wave = 0; wave < 3; wave++) {
      IntStream.range(0, 20).forEach(i -> cluster.source.flood("t-" + i));
      cluster.run(30, () -> assertThat(cluster.running("urgent")).isEqualTo(held));
      assertThat(host.processes.alive()).hasSize(held + 20);
      IntStream.range(0, 20).forEach(i -> cluster.source.empty("t-" + i));
      cluster.run(300, () -> assertThat(cluster.running("urgent")).isEqualTo(held));
    }
  }

  @Test
  void aPoolThatItsMinimumHoldsSaysSo() {
    start(10, queue("jobs", 2, 2, 30));
    cluster.source.flood("jobs");
    cluster.run(30);
    cluster.source.empty("jobs");
    cluster.run(120, () -> assertThat(summary("jobs").reason()).doesNotContain("keeping"));
    assertThat(summary("jobs").reason()).endsWith("; raised to workers.min (2)");
  }
}
