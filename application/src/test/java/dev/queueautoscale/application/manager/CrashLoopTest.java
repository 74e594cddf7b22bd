package dev.queueautoscale.application.manager;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;

class CrashLoopTest {
  private static void crash(TestHost host, String workload) {
    host.processes.onLaunch =
        worker -> {
          if (worker.workload().equals(workload)) {
            worker.print("can't reach mysql://app:swordfish@db with hunter2");
            worker.exit(3);
          }
        };
  }

  @Test
  void aPoolThatCrashesShowsWhyAndLeavesItsRoomToOthers() {
    TestCluster cluster =
        TestCluster.singleHost(Workloads.queue("bad", 5, 50), Workloads.queue("good", 0, 50));
    TestHost host = cluster.host("a", 10);
    host.secrets = new Secrets(List.of("hunter2"));
    crash(host.start(), "bad");
    List.of("bad", "good").forEach(cluster.source::flood);
    cluster.run(90);
    assertThat(host.running("good")).isEqualTo(9);
    assertThat(cluster.summary().workloads().get(0).crash())
        .contains(new Crash("exited with code 3", List.of("can't reach mysql://***@db with ***")));
    assertThat(cluster.summary().workloads().get(0).explanation().remedies())
        .anyMatch(remedy -> remedy.contains("keeps crashing"));
    assertThat(host.log.all().toString()).doesNotContain("hunter2", "swordfish");
  }

  @Test
  void itsShareMovesToHostsWhereItRunsAndTheHostGetsAnotherChance() {
    TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 8, 8));
    TestHost broken = cluster.host("a", 10).start();
    TestHost sound = cluster.host("b", 10).start();
    crash(broken, "jobs");
    cluster.run(30);
    assertThat(sound.running("jobs")).isEqualTo(8);
    assertThat(cluster.summary().workloads().get(0).crashingOn()).containsExactly("a");
    broken.processes.onLaunch = worker -> {};
    cluster.run(400);
    assertThat(broken.running("jobs")).isPositive();
    assertThat(cluster.running("jobs")).isEqualTo(8);
  }

  @Test
  void aBurstOfHeavyWorkersStopsAtTheMemoryLimitThoughOthersAreLight() {
    TestCluster cluster =
        TestCluster.singleHost(Workloads.queue("light", 20, 20), Workloads.queue("heavy", 0, 100));
    TestHost host = cluster.host("a", 1000);
    DoubleSupplier used =
        () ->
            host.processes.alive().stream()
                .mapToDouble(worker -> worker.usage.orElse(Resources.NONE).memoryMb())
                .sum();
    host.probe =
        () ->
            Optional.of(
                new HostLoad(new Resources(64, 8000), new Resources(0, used.getAsDouble())));
    host.start();
    cluster.run(
        160,
        () -> {
          host.processes.alive().stream()
              .filter(worker -> !cluster.clock.now().isBefore(worker.startedAt().plusSeconds(2)))
              .forEach(
                  worker ->
                      worker.usage =
                          Optional.of(
                              new Resources(0, worker.workload().equals("heavy") ? 900 : 10)));
          if (cluster.clock.seconds() == 60) {
            cluster.source.flood("heavy");
          }
          assertThat(used.getAsDouble()).isLessThanOrEqualTo(0.85 * 8000);
        });
    assertThat(host.running("heavy")).isGreaterThanOrEqualTo(6);
    WorkloadSummary heavy = cluster.summary().workloads().get(1);
    assertThat(heavy.targetWorkers()).isEqualTo(host.running("heavy"));
    assertThat(heavy.reason())
        .endsWith("since another would not fit in memory (limits.max_memory_percent)");
    assertThat(heavy.explanation().remedies())
        .anyMatch(remedy -> remedy.contains("limits.max_memory_percent"));
    host.log.all().stream()
        .skip(host.log.all().size() - 100)
        .forEach(event -> assertThat(event).isNotInstanceOf(Event.WorkersScaled.class));
    assertThat(cluster.summary().workloads())
        .extracting(each -> each.workerMemoryMb().orElseThrow())
        .containsExactly(10.0, 900.0);
  }
}
