package dev.queueautoscale.application.manager;

import static dev.queueautoscale.application.testing.Workloads.queue;
import static dev.queueautoscale.application.testing.Workloads.sharing;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.alert.Alerter;
import dev.queueautoscale.application.alert.InMemoryAlertLedger;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.SharedLimit;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.signal.ScaleSignal.Action;
import dev.queueautoscale.domain.signal.ScaleSignal.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Hosts that differ, and ceilings that span hosts or queues. */
class MixedHostsTest {
  private static final List<String> GPU = List.of("gpu");

  private TestCluster cluster;

  private TestHost host(String id, int room, String... labels) {
    TestHost host = cluster.host(id, room);
    host.labels = List.of(labels);
    return host.start();
  }

  private List<Integer> spread(String workload) {
    return cluster.hosts.stream().map(host -> host.running(workload)).toList();
  }

  private ScaleSignal signal() {
    return cluster.summary().scaleSignal();
  }

  private List<Alert> alertsOver(int seconds) {
    List<Alert> alerts = new ArrayList<>();
    TestHost leader = cluster.hosts.get(0);
    Alerter alerter =
        new Alerter(leader.id, new ClusterApi(leader.link), new InMemoryAlertLedger(cluster.clock));
    cluster.run(seconds, () -> alerter.look(cluster.clock.now(), ofMinutes(5), alerts::add));
    return alerts.stream().filter(alert -> alert.kind() == Alert.Kind.UNSERVED).toList();
  }

  @Test
  void otherWorkersMoveOffTheOnlyHostThatAQueueCanUse() {
    cluster = TestCluster.of(queue("mail", 8, 8), sharing(queue("render", 0, 20), 0, GPU, 99));
    host("a", 10);
    host("b", 6, "eu", "gpu");
    cluster.run(30);
    assertThat(spread("mail")).containsExactly(5, 3);
    cluster.source.flood("render");
    cluster.run(60, () -> assertThat(cluster.hosts.get(0).running("render")).isZero());
    int starts = cluster.starts();
    cluster.run(120);
    assertThat(cluster.starts()).isEqualTo(starts);
    assertThat(spread("render")).containsExactly(0, 6);
    assertThat(spread("mail")).containsExactly(8, 0);

    assertThat(signal().reason()).isEqualTo("hosts labelled eu,gpu: 20 workers wanted, room for 6");
    assertThat(signal().kinds())
        .containsExactly(
            new Kind("", Action.HOLD, 1, 1), new Kind("eu,gpu", Action.SCALE_UP, 1, 4));
    assertThat(signal().recommendedHosts()).isEqualTo(5);
  }

  @Test
  void theOnlyHostOfItsKindIsNotCalledSpare() {
    cluster = TestCluster.of(queue("mail", 1, 8), sharing(queue("render", 1, 20), 0, GPU, 99));
    host("a", 10);
    host("b", 10);
    host("c", 10, "gpu");
    cluster.run(200);
    assertThat(signal().kinds())
        .containsExactly(new Kind("", Action.SCALE_DOWN, 2, 1), new Kind("gpu", Action.HOLD, 1, 1));
  }

  @Test
  void aQueueThatRequiresWhatNoHostHasIsAlertedOnceItHasJobs() {
    cluster = TestCluster.of(sharing(queue("render", 0, 4), 0, GPU, 99));
    host("a", 10, "eu");
    assertThat(alertsOver(30)).isEmpty();
    cluster.source.flood("render");
    assertThat(alertsOver(30).get(0).subjects().get(0).detail())
        .startsWith("no host can run it, since it requires gpu. Start a manager");
    assertThat(cluster.starts()).isZero();
    assertThat(cluster.summary().takingTurns()).isFalse();
    assertThat(signal().kinds()).contains(new Kind("gpu", Action.SCALE_UP, 0, 1));
  }

  @Test
  void aQueueThatOnlyAFollowerKnowsIsShownAndAlerted() {
    cluster = TestCluster.of(queue("jobs", 1, 1));
    host("a", 10);
    TestHost other = host("b", 10);
    other.workloads = List.of(queue("jobs", 1, 1), queue("new", 1, 1));
    other.reload();
    assertThat(alertsOver(30).get(0).subjects())
        .extracting(Alert.Subject::workload)
        .containsExactly("new");
    assertThat(cluster.summary().workload("new").orElseThrow().unserved())
        .contains("it is in the config of b, but not the leader's");
  }

  @Test
  void workersThatCrashOnTheOnlyHostWithTheLabelAreTriedAgainThere() {
    cluster = TestCluster.of(sharing(queue("render", 2, 2), 0, GPU, 99));
    host("a", 10);
    TestHost gpu = host("b", 10, "gpu");
    gpu.processes.onLaunch = worker -> worker.exit(1);
    cluster.run(60);
    assertThat(cluster.summary().workloads().get(0).reason())
        .endsWith("while workers keep crashing");
    gpu.processes.onLaunch = worker -> {};
    cluster.run(120);
    assertThat(spread("render")).containsExactly(0, 2);
  }

  @Test
  void theCeilingPerHostCountsDrainingWorkersAndAsksForHosts() {
    cluster = TestCluster.of(sharing(queue("jobs", 0, 7), 0, List.of(), 2));
    for (String id : List.of("a", "b")) {
      host(id, 50).processes.drainTime = ofSeconds(40);
    }
    Runnable check =
        () -> cluster.hosts.forEach(host -> assertThat(host.processes.alive()).hasSizeLessThan(3));
    cluster.source.flood("jobs");
    cluster.run(30, check);
    cluster.store.controls().update((controls, now) -> controls.pausingAll());
    cluster.run(5, check);
    cluster.store.controls().update((controls, now) -> controls.resumingAll());
    cluster.run(60, check);
    assertThat(spread("jobs")).containsExactly(2, 2);
    assertThat(cluster.summary().workloads().get(0).reason()).endsWith("(workers.max_per_host)");
    assertThat(signal().recommendedHosts()).isEqualTo(4);
  }

  @Test
  void aSharedLimitHoldsOverQueuesHostsAndDrainingWorkersAndAsksForNoHost() {
    cluster = TestCluster.of(queue("emails", 0, 8, 10), queue("other", 0, 20));
    cluster.share(new SharedLimit("db", List.of("emails", "t-*"), 12));
    for (String id : List.of("a", "b", "c")) {
      TestHost host = cluster.host(id, 50);
      host.templates = List.of(new Template("main", "t-*", "", name -> queue(name, 0, 10, 300)));
      host.processes.drainTime = ofSeconds(20);
      host.start();
    }
    List<String> tenants = IntStream.range(0, 20).mapToObj(i -> "t-" + i).toList();
    Runnable check =
        () ->
            assertThat(cluster.alive("emails") + tenants.stream().mapToInt(cluster::alive).sum())
                .isLessThanOrEqualTo(12);
    tenants.forEach(cluster.source::flood);
    cluster.source.flood("other");
    cluster.run(100, check);
    cluster.source.flood("emails");
    cluster.run(100, check);
    cluster.hosts.get(0).shutDown();
    cluster.run(100, check);

    assertThat(List.of(cluster.running("emails"), cluster.running("other"))).containsExactly(8, 20);
    assertThat(cluster.summary().workload("t-0").orElseThrow().reason())
        .contains("for lack of capacity (limits.shared.db.max_workers): emails has 8, t-");
    assertThat(cluster.summary().requiredWorkers()).isEqualTo(32);
    assertThat(signal().action()).isEqualTo(Action.HOLD);
  }
}
