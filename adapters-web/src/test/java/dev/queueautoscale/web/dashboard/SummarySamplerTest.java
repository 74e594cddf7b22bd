package dev.queueautoscale.web.dashboard;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.TestStore;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.web.dashboard.SummarySampler.Latest;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SummarySamplerTest {
  private final TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 1, 10));
  private final TestHost leader = cluster.host("a", 20).start();
  private final TestStore.Link link = cluster.store.link();
  private final SummarySampler sampler = new SummarySampler(new ClusterApi(link), cluster.clock);

  private Latest after(int seconds) {
    for (int second = 0; second < seconds; second += 2) {
      cluster.run(2);
      sampler.tick();
    }
    return sampler.latest().orElseThrow();
  }

  @Test
  void anOutageIsStaleWhileItLasts() {
    assertThat(after(20).staleBecause()).isEmpty();
    link.cut = true;
    assertThat(after(4).staleBecause()).isEmpty();
    assertThat(after(6).staleBecause()).get().asString().contains("cut off", "the link is cut");
    link.cut = false;
    assertThat(after(2).staleBecause()).isEmpty();
  }

  @Test
  void aSummaryThatStopsAdvancingIsStaleBeforeItExpires() {
    after(20);
    leader.crash();
    assertThat(after(10).staleBecause()).get().asString().contains("no leader");
  }

  @Test
  void aSummaryThatIsOldAtFirstSightHasItsTrueAgeWhateverThisHostsClockSays() {
    cluster.run(20);
    leader.crash();
    cluster.run(12);
    TestClock wrong = new TestClock();
    wrong.sleep(ofHours(3));
    SummarySampler newcomer = new SummarySampler(new ClusterApi(link), wrong);
    newcomer.tick();
    assertThat(newcomer.latest().orElseThrow().age()).isBetween(ofSeconds(12), ofSeconds(13));
    assertThat(newcomer.latest().orElseThrow().staleBecause()).isPresent();
  }

  @Test
  void manyWorkloadsAreSampledLessOftenAndAreNotStaleForThat() {
    TestCluster large =
        TestCluster.singleHost(
            IntStream.range(0, 250)
                .mapToObj(n -> Workloads.queue("q" + n, 0, 1))
                .toArray(Workload[]::new));
    large.host("a", 20).start();
    SummarySampler slower = new SummarySampler(new ClusterApi(large.store.link()), large.clock);
    Set<Instant> seen = new HashSet<>();
    for (int tick = 0; tick < 10; tick++) {
      large.run(2);
      slower.tick();
      assertThat(slower.latest().orElseThrow().staleBecause()).isEmpty();
      seen.add(slower.latest().orElseThrow().summary().generatedAt());
    }
    assertThat(seen).hasSize(5);
  }
}
