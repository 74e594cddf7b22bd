package dev.queueautoscale.application.manager;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.summary.LostManager;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlsTest {
  private final TestCluster cluster =
      TestCluster.of(Workloads.queue("a", 1, 10), Workloads.queue("b", 2, 10));

  @BeforeEach
  void start() {
    cluster.host("x", 20).start();
    cluster.host("y", 20).start();
    cluster.source.flood("a");
    cluster.run(30);
  }

  private void order(BiFunction<Controls, Instant, Controls> change) {
    cluster.store.controls().update(change);
    cluster.run(4);
  }

  private List<Integer> alive() {
    return List.of(cluster.alive("a"), cluster.alive("b"));
  }

  @Test
  void aPauseDrainsBelowTheMinimumAndOneQueueCanBeResumedOutOfAll() {
    order((controls, now) -> controls.pausingAll());
    assertThat(alive()).containsExactly(0, 0);
    assertThat(cluster.summary().workloads())
        .allMatch(each -> each.paused() && each.reason().endsWith("paused by an operator"));
    assertThat(cluster.summary().requiredWorkers()).isZero();
    order((controls, now) -> controls.resuming("b"));
    assertThat(alive()).containsExactly(0, 2);
  }

  @Test
  void aPauseOutlivesTheLeaderARestartAndAnEmptiedStore() {
    order((controls, now) -> controls.pausing("a"));
    TestHost first = cluster.leader();
    first.crash();
    cluster.store.restartEmpty();
    cluster.run(40, () -> assertThat(cluster.alive("a")).isZero());
    first.start();
    cluster.run(40, () -> assertThat(cluster.alive("a")).isZero());
    assertThat(cluster.store.controls().read().orElseThrow().paused("a")).isTrue();
  }

  @Test
  void aPinHoldsEitherWayWithinTheMaximumUntilItRunsOut() {
    order(
        (controls, now) ->
            controls
                .pinning("a", new Pin(3, false, now.plusSeconds(60)))
                .pinning("b", new Pin(50, false, now.plusSeconds(60))));
    assertThat(alive()).containsExactly(3, 10);
    cluster.run(120);
    assertThat(alive()).containsExactly(10, 2);
    assertThat(cluster.summary().workloads()).allMatch(each -> each.pin().isEmpty());
  }

  @Test
  void aCeilingOnlyLowersAndHoldsThroughARestart() {
    order(
        (controls, now) ->
            controls
                .pinning("a", new Pin(4, true, now.plusSeconds(600)))
                .pinning("b", new Pin(4, true, now.plusSeconds(600))));
    cluster.run(20);
    assertThat(alive()).containsExactly(4, 2);
    cluster.store.controls().update((controls, now) -> controls.restarting("r"));
    cluster.run(60, () -> assertThat(cluster.alive("a")).isLessThanOrEqualTo(4));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aManagerThatFallsSilentWithWorkersIsNamedUntilItIsBack(boolean leader) {
    TestHost frozen =
        cluster.hosts.stream()
            .filter(host -> host.equals(cluster.leader()) == leader)
            .findFirst()
            .orElseThrow();
    cluster.run(60);
    frozen.suspended = true;
    order((controls, now) -> controls.pausingAll());
    cluster.run(60);
    assertThat(cluster.summary().lostManagers())
        .extracting(LostManager::managerId)
        .containsExactly(frozen.id);
    frozen.suspended = false;
    cluster.run(5);
    assertThat(cluster.summary().lostManagers()).isEmpty();
    assertThat(alive()).containsExactly(0, 0);
  }

  @Test
  void aPauseOutlivesAReloadWhileTheStoreIsEmpty() {
    order((controls, now) -> controls.pausingAll());
    cluster.store.restartEmpty();
    cluster.hosts.forEach(TestHost::start);
    cluster.run(40, () -> assertThat(alive()).containsExactly(0, 0));
  }

  @Test
  void anOrderGivenToAStoreThatWasJustEmptiedKeepsTheEarlierOnes() {
    order((controls, now) -> controls.pausing("a"));
    cluster.store.restartEmpty();
    cluster
        .store
        .controls()
        .update((controls, now) -> controls.pinning("b", new Pin(4, false, now.plusSeconds(600))));
    cluster.run(40, () -> assertThat(cluster.alive("a")).isZero());
    assertThat(alive()).containsExactly(0, 4);
  }
}
