package dev.queueautoscale.application.manager;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryTest {
  private final TestCluster cluster = TestCluster.of(Workloads.queue("tenant-vip", 1, 1));

  private TestHost host(String id, int mostDiscovered) {
    TestHost host = cluster.host(id, 5);
    host.templates = List.of(new Template("main", "*", "", queue -> Workloads.queue(queue, 0, 4)));
    host.excluded = List.of("legacy-*");
    host.mostDiscovered = mostDiscovered;
    return host.start();
  }

  private List<String> sized() {
    return cluster.summary().workloads().stream().map(WorkloadSummary::name).toList();
  }

  @Test
  void aNewQueueIsScaledOnEveryHostAndByTheNextLeader() {
    host("a", 10);
    host("b", 10);
    List.of("tenant-1", "tenant-2", "tenant-vip", "legacy-1").forEach(cluster.source::flood);
    cluster.run(30);
    assertThat(Stream.of("tenant-1", "tenant-2", "tenant-vip", "legacy-1").map(cluster::running))
        .containsExactly(4, 4, 1, 0);
    host("c", 10);
    cluster.leader().shutDown();
    cluster.run(30);
    assertThat(Stream.of("tenant-1", "tenant-2").map(cluster::running)).containsExactly(4, 4);
  }

  @Test
  void aQueueIsForgottenOnlyAfterAQuietWhileWithNoDelayedJobAndNeverWhileBlind() {
    host("a", 10);
    cluster.source.flood("done");
    cluster.source.flood("later");
    cluster.run(30);
    cluster.source.empty("done");
    cluster.source.unlisted.add("later");
    cluster.source.show(
        "later",
        () ->
            new QueueReading(
                0,
                Optional.of(Age.of(Duration.ZERO)),
                false,
                Counters.NONE,
                new Hints(
                    1, Optional.of(ofHours(20)), Optional.empty(), OptionalLong.empty(), false)));
    cluster.run(500);
    cluster.source.down = true;
    cluster.run(1000);
    cluster.source.down = false;
    cluster.run(500);
    assertThat(sized()).contains("done");
    cluster.run(200);
    assertThat(sized()).containsExactly("tenant-vip", "later");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--help", "-q", "a,b", "a b", "$(id)", "a;b", "`id`", "../x", "a\nb", "a'b", "A=b", "*"
      })
  void aNameThatCouldBeAnOptionOrShellTextIsLeftAloneWithAWord(String name) {
    TestHost host = host("a", 10);
    cluster.source.flood(name);
    cluster.run(30);
    assertThat(sized()).containsExactly("tenant-vip");
    assertThat(host.log.of(Event.DiscoveryHindered.class))
        .singleElement()
        .matches(event -> event.trouble().contains("not safe"));
  }

  @Test
  void stopsAtItsLimitAndSaysSoOnce() {
    TestHost host = host("a", 3);
    IntStream.range(0, 50).forEach(i -> cluster.source.flood("q" + i));
    cluster.run(30);
    assertThat(sized()).hasSize(4);
    assertThat(host.log.of(Event.DiscoveryHindered.class))
        .singleElement()
        .matches(event -> event.trouble().contains("max_discovered_queues"));
  }

  @ParameterizedTest
  @CsvSource({
    "a*, abc, true",
    "*c, abc, true",
    "a*b*c, abc, true",
    "ab*bc, abc, false",
    "a.c, abc, false",
    "*, '', true",
    "a*, ba, false"
  })
  void onlyAStarIsSpecialInAPattern(String pattern, String name, boolean matches) {
    assertThat(Glob.matches(pattern, name)).isEqualTo(matches);
  }
}
