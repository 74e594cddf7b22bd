package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReloadTest {
  private static final Template TENANTS =
      new Template("main", "tenant-*", "", queue -> Workloads.queue(queue, 0, 3));

  private final TestCluster cluster =
      TestCluster.singleHost(Workloads.queue("jobs", 2, 10), Workloads.queue("other", 1, 1));
  private final TestHost host = cluster.host("a", 20);

  @Test
  void theSameConfigAgainChangesNoDecision() {
    assertThat(decisions(true)).isEqualTo(decisions(false)).hasSize(240);
  }

  private static List<Decision> decisions(boolean reloads) {
    TestCluster cluster = TestCluster.singleHost(Workloads.queue("jobs", 0, 50));
    TestHost host = cluster.host("a", 100).start();
    cluster.source.show(
        "jobs",
        () ->
            QueueReading.of(
                cluster.clock.seconds() % 80, ofSeconds(cluster.clock.seconds() % 80 / 4)));
    cluster.run(240, reloads ? host::reload : () -> {});
    return host.log.of(Event.ScalingDecisionMade.class).stream()
        .map(Event.ScalingDecisionMade::decision)
        .toList();
  }

  @Test
  void newBoundsApplyAndARemovedQueueDrains() {
    host.start();
    cluster.run(30);
    host.workloads = List.of(Workloads.queue("jobs", 4, 10));
    host.reload();
    cluster.run(3);
    assertThat(List.of(cluster.alive("jobs"), cluster.alive("other"))).containsExactly(4, 0);
    assertThat(host.processes.starts).isEqualTo(5);
    assertThat(host.log.of(Event.AutoscaleManagerStarted.class)).hasSize(1);
  }

  @Test
  void discoveredQueuesStayWhileAPatternStillCoversThem() {
    host.templates = List.of(TENANTS);
    host.start();
    List.of("tenant-1", "tenant-2").forEach(cluster.source::flood);
    cluster.run(30);
    host.excluded = List.of("tenant-2");
    host.reload();
    cluster.run(3);
    assertThat(List.of(cluster.alive("tenant-1"), cluster.alive("tenant-2"))).containsExactly(3, 0);
    assertThat(host.log.of(Event.QueueDiscovered.class)).hasSize(2);
  }

  @Test
  void aCrashLoopIsTriedAgainAtOnceAndStaysShownUntilAWorkerLasts() {
    host.processes.broken = true;
    host.start();
    cluster.run(70);
    host.processes.broken = false;
    host.reload();
    cluster.run(1);
    assertThat(host.running("jobs")).isPositive();
    assertThat(cluster.summary().workloads().get(0).crash()).isPresent();
    cluster.run(35);
    assertThat(cluster.summary().workloads().get(0).crash()).isEmpty();
  }
}
