package dev.queueautoscale.application.manager;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A queue whose jobs nobody takes is not shown as on time until they are late. */
class UnattendedQueueTest {
  enum Cause {
    PAUSE,
    PIN_AT_ZERO,
    CANNOT_START,
    CRASH_LOOP
  }

  private final TestCluster cluster = TestCluster.singleHost(Workloads.queue("jobs", 0, 5, 30));

  /** The states while one job's wait grows from 1 s to 28 s. */
  private List<SlaState> statesOfAWaitingJob(Runnable afterEachTick) {
    Instant pushed = cluster.clock.now();
    cluster.source.show(
        "jobs", () -> QueueReading.of(1, Duration.between(pushed, cluster.clock.now())));
    List<SlaState> states = new ArrayList<>();
    cluster.run(
        28,
        () -> {
          states.add(cluster.summary().workloads().get(0).slaState());
          afterEachTick.run();
        });
    return states;
  }

  @ParameterizedTest
  @EnumSource
  void itIsAtRiskFromHalfItsSla(Cause cause) {
    TestHost host = cluster.host("a", 10).start();
    host.processes.broken = cause == Cause.CANNOT_START;
    if (cause == Cause.PAUSE) {
      cluster.store.controls().update((controls, now) -> controls.pausingAll());
    } else if (cause == Cause.PIN_AT_ZERO) {
      cluster
          .store
          .controls()
          .update(
              (controls, now) ->
                  controls.pinning("jobs", new Pin(0, false, now.plus(ofMinutes(5)))));
    }
    List<SlaState> states =
        statesOfAWaitingJob(
            () ->
                host.processes.alive().stream()
                    .filter(any -> cause == Cause.CRASH_LOOP)
                    .forEach(worker -> worker.exit(1)));
    assertThat(states.subList(0, 14)).containsOnly(SlaState.OK);
    assertThat(states.subList(16, 28)).containsOnly(SlaState.AT_RISK);
  }

  @Test
  void aQueueWithAWorkerMayUseMostOfItsSla() {
    cluster.host("a", 10).start();
    assertThat(statesOfAWaitingJob(() -> {})).containsOnly(SlaState.OK);
  }
}
