package dev.queueautoscale.application.alert;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class AlerterTest {
  private final TestCluster cluster =
      TestCluster.of(Workloads.queue("a", 0, 2), Workloads.queue("b", 0, 2));
  private final AlertLedger ledger = new InMemoryAlertLedger(cluster.clock);
  private final List<Alerter> alerters = new ArrayList<>();
  private final List<Alert> alerts = new ArrayList<>();

  private void hosts(int capacity, String... ids) {
    for (String id : ids) {
      alerters.add(
          new Alerter(id, new ClusterApi(cluster.host(id, capacity).start().link), ledger));
    }
    run(20);
  }

  private void run(int seconds) {
    cluster.run(
        seconds,
        () ->
            alerters.forEach(
                alerter -> alerter.look(cluster.clock.now(), ofMinutes(5), alerts::add)));
  }

  private List<String> told() {
    // Fake workers take no jobs, so a flood always finds them stuck.
    return alerts.stream()
        .filter(alert -> alert.kind() != Alert.Kind.STUCK_WORKER)
        .map(
            alert ->
                alert.kind()
                    + " "
                    + alert.subjects().stream().map(Alert.Subject::workload).toList())
        .toList();
  }

  @Test
  void aBreachAndItsEndAreToldOncePerClusterAcrossAChangeOfLeader() {
    hosts(10, "x", "y", "z");
    List.of("a", "b").forEach(cluster.source::flood);
    run(10);
    cluster.leader().crash();
    run(600);
    cluster.source.empty("a");
    run(5);
    assertThat(told()).containsExactly("BREACH [a, b]", "RECOVERY [a]");
    assertThat(alerts.get(0).subjects().get(0).detail())
        .contains("the SLA is 30 s", "Raise workers.max from 2");
  }

  @Test
  void aBreachThatReturnsWithinTheCooldownIsToldWhenThatEnds() {
    hosts(10, "x");
    for (int flap = 0; flap < 10; flap++) {
      cluster.source.empty("a");
      run(5);
      cluster.source.flood("a");
      run(5);
    }
    assertThat(told()).containsExactly("BREACH [a]", "RECOVERY [a]");
    run(300);
    assertThat(told()).containsExactly("BREACH [a]", "RECOVERY [a]", "BREACH [a]");
  }

  @Test
  void blindnessIsToldOnlyIfItLastsAndDoesNotEndABreach() {
    hosts(10, "x");
    cluster.source.flood("a");
    run(2);
    cluster.source.down = true;
    run(2);
    assertThat(told()).containsExactly("BREACH [a]");
    run(10);
    assertThat(told()).containsExactly("BREACH [a]", "BLIND_SOURCE [a, b]");
  }

  @Test
  void whenTheStoreIsGoneOnlyTheLastLeaderSaysSo() {
    hosts(10, "x", "y");
    cluster.hosts.forEach(host -> host.link.cut = true);
    run(900);
    assertThat(told()).containsExactly("BLIND_SOURCE []");
  }

  @Test
  void crashesShortfallsFailuresAndPredictionsAreTold() {
    hosts(2, "x");
    cluster.hosts.get(0).processes.onLaunch =
        worker -> {
          if (worker.workload().equals("a")) {
            worker.exit(1);
          }
        };
    cluster.source.flood("a");
    cluster.source.show(
        "b",
        () ->
            new QueueReading(
                5000,
                Optional.of(Age.of(ofSeconds(5))),
                false,
                new Counters(
                    OptionalLong.of(1),
                    OptionalLong.empty(),
                    OptionalLong.of(0),
                    OptionalLong.of(cluster.clock.seconds()))));
    run(4);
    cluster.source.show(
        "b",
        () ->
            new QueueReading(
                5000,
                Optional.of(new Age(ofSeconds(5), true)),
                false,
                new Counters(
                    OptionalLong.of(1),
                    OptionalLong.empty(),
                    OptionalLong.of(0),
                    OptionalLong.of(cluster.clock.seconds()))));
    run(60);
    assertThat(told())
        .contains(
            "CRASH_LOOP [a]", "FAILURE_SURGE [b]", "PREDICTED_BREACH [b]", "CAPACITY_SHORTFALL []");
  }

  @Test
  void aPausedWorkloadWakesNobody() {
    hosts(10, "x");
    cluster.store.controls().update((controls, now) -> controls.pausing("a"));
    cluster.source.flood("a");
    run(60);
    assertThat(alerts).isEmpty();
  }
}
