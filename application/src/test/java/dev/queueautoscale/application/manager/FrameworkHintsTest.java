package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.testing.FakeWorker;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class FrameworkHintsTest {
  private final TestCluster cluster = TestCluster.singleHost(Workloads.queue("jobs", 0, 10));
  private final TestHost host = cluster.host("a", 100).start();

  private void show(long backlog, Supplier<Hints> hints) {
    cluster.source.show(
        "jobs",
        () ->
            new QueueReading(
                backlog,
                Optional.of(Age.of(ofSeconds(backlog == 0 ? 0 : cluster.clock.seconds()))),
                false,
                Counters.NONE,
                hints.get()));
  }

  private void pin(int workers) {
    cluster
        .store
        .controls()
        .update(
            (controls, now) ->
                controls.pinning("jobs", new Pin(workers, false, now.plusSeconds(9999))));
    cluster.run(5);
  }

  private WorkerStatus workerStatuses(int pid, boolean busy, WorkerStatus.Role role) {
    return new WorkerStatus(
        "a.example", pid, Optional.of(TestClock.START.plusSeconds(8)), busy, role);
  }

  @Test
  void oneWorkerIsReadyWhenADelayedJobFallsDueAndNotLongBefore() {
    show(
        0,
        () ->
            new Hints(
                1,
                Optional.of(ofSeconds(Math.max(0, 100 - cluster.clock.seconds()))),
                Optional.empty(),
                OptionalLong.empty(),
                false));
    cluster.run(90, () -> assertThat(cluster.running("jobs")).isZero());
    cluster.run(8);
    assertThat(cluster.running("jobs")).isOne();
  }

  @Test
  void jobsThatAwaitTheFrameworksTimerKeepOneWorkerAndStillBreach() {
    show(
        500,
        () ->
            new Hints(
                0,
                Optional.of(Duration.ZERO),
                Optional.of(new Hints.Takeable(0, Optional.of(Age.of(Duration.ZERO)))),
                OptionalLong.empty(),
                false));
    cluster.run(120, () -> assertThat(cluster.running("jobs")).isOne());
    assertThat(cluster.starts()).isOne();
    assertThat(host.log.of(Event.SlaBreached.class)).hasSize(1);
  }

  @Test
  void prefetchedJobsKeepTheirWorkerAndAddNone() {
    show(4, () -> new Hints(0, Optional.empty(), Optional.empty(), OptionalLong.empty(), true));
    cluster.run(120, () -> assertThat(cluster.running("jobs")).isOne());
  }

  @Test
  void idleWorkersGoFirstAndTheSchedulerLast() {
    pin(4);
    cluster.source.workerStatuses =
        List.of(
            workerStatuses(1, false, WorkerStatus.Role.UNKNOWN),
                workerStatuses(2, true, WorkerStatus.Role.UNKNOWN),
            workerStatuses(3, true, WorkerStatus.Role.UNKNOWN),
                workerStatuses(4, false, WorkerStatus.Role.SCHEDULER));
    pin(3);
    assertThat(host.processes.alive()).extracting(FakeWorker::pid).containsExactly(2L, 3L, 4L);
    pin(1);
    assertThat(host.processes.alive()).extracting(FakeWorker::pid).containsExactly(4L);
  }

  @Test
  void aPoolThatLostItsSchedulerGetsANewWorker() {
    pin(1);
    cluster.source.workerStatuses =
        List.of(workerStatuses(1, false, WorkerStatus.Role.TO_BE_REPLACED));
    cluster.run(30);
    assertThat(host.processes.alive()).extracting(FakeWorker::pid).containsExactly(2L);
  }

  @Test
  void theStoresWordOnReadinessTimesTheBoot() {
    pin(1);
    cluster.run(5);
    cluster.source.workerStatuses = List.of(workerStatuses(1, false, WorkerStatus.Role.UNKNOWN));
    cluster.run(10);
    assertThat(
            host.log.of(Event.ScalingDecisionMade.class).stream()
                .flatMap(made -> made.observation().samples().spawns().orElseThrow().stream()))
        .containsExactly(ofSeconds(7));
  }
}
