package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.queueautoscale.application.summary.MemberSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Traffic;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.count.RunningTotal;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CountingTest {
  @Test
  void theTotalsCarryOnThroughAChangeOfLeader() {
    TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 4, 4, 10));
    cluster.host("a", 10).start();
    cluster.host("b", 10).start();
    Traffic traffic = cluster.traffic("jobs", 1);
    cluster.run(30);
    traffic.batch(300, 1);
    cluster.run(23);
    RunningTotal before = cluster.summary().workloads().get(0).counts().orElseThrow();

    cluster.leader().crash();
    cluster.run(150);

    RunningTotal after = cluster.summary().workloads().get(0).counts().orElseThrow();
    assertThat(before.totals().pickups().jobs()).isBetween(50L, 150L);
    assertThat(after.since()).isEqualTo(before.since());
    assertThat(after.totals().pickups().jobs()).isEqualTo(300);
    assertThat(after.totals().pickups().late()).isBetween(245L, 270L);
    assertThat(after.totals().coverage().observedMs()).isBetween(180_000L, 190_000L);
  }

  @Test
  void aGroupShowsTheMemberThatStarves() {
    TestCluster cluster = TestCluster.singleHost(Workloads.group("all", "high", "low"));
    cluster.host("a", 10).start();
    cluster.run(2);
    cluster.source.show("low", () -> QueueReading.of(7, ofSeconds(cluster.clock.seconds() - 3)));
    cluster.run(60);

    WorkloadSummary group = cluster.summary().workloads().get(0);
    assertThat(group.members())
        .extracting(
            MemberSummary::queue,
            MemberSummary::pending,
            MemberSummary::oldestJobAge,
            MemberSummary::overdueJobs,
            member -> member.counts().totals().arrived())
        .containsExactly(
            tuple("high", Optional.of(0L), Optional.of(0.0), Optional.of(0L), 0L),
            tuple("low", Optional.of(7L), Optional.of(59.0), Optional.of(7L), 7L));
    assertThat(group.counts().orElseThrow().totals().arrived()).isEqualTo(7);

    cluster.source.down = true;
    cluster.run(1);
    assertThat(cluster.summary().workloads().get(0).members())
        .hasSize(2)
        .allMatch(member -> member.pending().isEmpty());
  }
}
