package dev.queueautoscale.application.manager;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.alert.Alerter;
import dev.queueautoscale.application.alert.InMemoryAlertLedger;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A backlog that drains at eight jobs a second, however many more workers there are. */
class SaturationTest {
  private static final int KNEE = 8;

  private final TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 0, 40));
  private final List<Alert> alerts = new ArrayList<>();
  private final List<Alerter> alerters = new ArrayList<>();
  private long departed;

  @BeforeEach
  void findTheLimit() {
    AlertLedger ledger = new InMemoryAlertLedger(cluster.clock);
    for (String id : List.of("a", "b")) {
      alerters.add(new Alerter(id, new ClusterApi(cluster.host(id, 50).start().link), ledger));
    }
    run(20);
    Instant began = cluster.clock.now();
    OptionalLong unknown = OptionalLong.empty();
    cluster.source.show(
        "jobs",
        () ->
            new QueueReading(
                100_000 - departed,
                Optional.of(Age.of(Duration.between(began, cluster.clock.now()))),
                false,
                new Counters(unknown, OptionalLong.of(departed), unknown, unknown)));
    run(150);
  }

  private List<Integer> run(int seconds) {
    List<Integer> targets = new ArrayList<>();
    for (int second = 0; second < seconds; second++) {
      departed += Math.min(KNEE, cluster.running("jobs"));
      cluster.run(1);
      alerters.forEach(alerter -> alerter.look(cluster.clock.now(), ofMinutes(5), alerts::add));
      targets.add(cluster.running("jobs"));
    }
    return targets;
  }

  private WorkloadSummary jobs() {
    return cluster.summary().workloads().get(0);
  }

  @Test
  void itIsSaidPlainlyAndOnceWithNoAdviceToAddWorkers() {
    for (int second = 0; second < 400; second++) {
      run(1);
      assertThat(jobs().saturation().orElseThrow())
          .matches("(8|9|10) workers finish as many jobs as (3\\d|40) did");
      assertThat(jobs().explanation().remedies())
          .singleElement()
          .asString()
          .startsWith("More workers would not help");
      assertThat(jobs().demand()).isLessThanOrEqualTo(2 * KNEE);
    }
    assertThat(alerts)
        .filteredOn(alert -> alert.kind() == Alert.Kind.SATURATION)
        .singleElement()
        .satisfies(
            alert ->
                assertThat(alert.subjects().get(0).detail())
                    .contains("workers finish as many jobs as"));
  }

  @Test
  void aNewLeaderKeepsIt() {
    String leader = cluster.summary().leaderId();
    cluster.leader().crash();
    assertThat(Collections.max(run(120))).isLessThanOrEqualTo(3 * KNEE);
    assertThat(cluster.summary().leaderId()).isNotEqualTo(leader);
    assertThat(jobs().saturation()).isPresent();
  }

  @Test
  void aPinOutranksIt() {
    cluster
        .store
        .controls()
        .update((controls, now) -> controls.pinning("jobs", new Pin(30, false, Instant.MAX)));
    assertThat(run(200).subList(5, 200)).containsOnly(30);
  }
}
