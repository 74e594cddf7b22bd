package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.testing.FakeWorker;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest {
  private TestCluster cluster;

  private void start(int hosts, Workload workload) {
    cluster = TestCluster.of(workload);
    IntStream.range(0, hosts).forEach(i -> cluster.host("h" + i, 100).start());
    cluster.run(40);
  }

  private void restart(String id) {
    cluster.store.controls().update((controls, now) -> controls.restarting(id));
  }

  private List<FakeWorker> workers() {
    return cluster.hosts.stream().flatMap(host -> host.processes.alive().stream()).toList();
  }

  private long ready() {
    return workers().stream()
        .filter(
            worker ->
                worker.running()
                    && !cluster.clock.now().isBefore(worker.startedAt().plusSeconds(2)))
        .count();
  }

  private List<ManagerSummary.Restart> states() {
    return cluster.summary().managers().stream().map(ManagerSummary::restart).distinct().toList();
  }

  private static Workload recycling(Recycling limits) {
    return Workloads.with(
        "jobs",
        new WorkerSettings(
            4, 8, 1, Duration.ZERO, ofSeconds(10), Timeouts.NONE, limits, true, false));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void replacementsAreReadyBeforeTheOldWorkersStop(int hosts) {
    start(hosts, Workloads.queue("jobs", 12, 20));
    restart("r1");
    cluster.run(5);
    assertThat(states())
        .containsExactly(new ManagerSummary.Restart("r1", List.of("jobs"), List.of()));
    cluster.run(
        100,
        () -> {
          assertThat(ready()).isGreaterThanOrEqualTo(12);
          assertThat(workers()).hasSizeLessThanOrEqualTo(20);
        });
    assertThat(workers()).hasSize(12).allMatch(worker -> worker.generation().equals("r1"));

    assertThat(states()).containsExactly(new ManagerSummary.Restart("r1", List.of(), List.of()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void atTheMaximumAFewGoFirstAndDrainingOnesCount(int hosts) {
    start(hosts, Workloads.queue("jobs", 20, 20));
    cluster.hosts.forEach(host -> host.processes.drainTime = ofSeconds(20));
    restart("r1");
    cluster.run(
        600,
        () -> {
          assertThat(ready()).isGreaterThanOrEqualTo(17);
          assertThat(workers()).hasSizeLessThanOrEqualTo(20);
        });
    assertThat(workers()).hasSize(20).allMatch(worker -> worker.generation().equals("r1"));
  }

  @ParameterizedTest
  @CsvSource({"8, 8", "16, 8"})
  void aReleaseThatCrashesHaltsItAndTheNextOneGoesThrough(int max, int min) {
    start(1, Workloads.queue("jobs", min, max));
    restart("bad");
    cluster.run(
        120,
        () ->
            workers().stream()
                .filter(
                    worker ->
                        worker.generation().equals("bad")
                            && cluster.clock.now().isAfter(worker.startedAt().plusSeconds(20)))
                .forEach(worker -> worker.exit(1)));
    assertThat(workers())
        .filteredOn(worker -> worker.generation().isEmpty())
        .hasSize(max == min ? 7 : 8);
    assertThat(states())
        .containsExactly(new ManagerSummary.Restart("bad", List.of(), List.of("jobs")));
    assertThat(cluster.hosts.get(0).log.of(Event.RestartHalted.class)).hasSize(1);
    cluster.hosts.get(0).start();
    cluster.run(100);
    assertThat(workers())
        .filteredOn(worker -> worker.generation().isEmpty())
        .as("a new manager knows of the halt")
        .hasSize(max == min ? 7 : 8);
    restart("good");
    cluster.run(200);
    assertThat(workers()).hasSize(8).allMatch(worker -> worker.generation().equals("good"));
  }

  @Test
  void aNewManagerCarriesOnWithARestartAndDoesNotRepeatIt() {
    start(1, Workloads.queue("jobs", 8, 16));
    restart("r1");
    cluster.run(34);
    cluster.hosts.get(0).start();
    cluster.run(100);
    cluster.hosts.get(0).start();
    cluster.run(100);
    assertThat(workers()).hasSize(8).allMatch(worker -> worker.generation().equals("r1"));
    assertThat(cluster.starts()).isEqualTo(16);
  }

  @Test
  void aReleaseThatExitsCleanlyAtOnceHaltsItToo() {
    start(1, Workloads.queue("jobs", 3, 3));
    cluster.hosts.get(0).processes.onLaunch = worker -> worker.exit(0);
    restart("hollow");
    cluster.run(30);
    assertThat(states())
        .containsExactly(new ManagerSummary.Restart("hollow", List.of(), List.of("jobs")));
  }

  @Test
  void workersThatAreBornOverTheMemoryLimitAreReplacedEverMoreRarely() {
    start(1, recycling(new Recycling(OptionalInt.of(200), Optional.empty())));
    cluster.hosts.get(0).processes.onLaunch =
        worker -> worker.usage = Optional.of(new Resources(0, 300));
    restart("heavy");
    cluster.run(3600);
    assertThat(cluster.starts()).isBetween(12, 30);
  }

  @Test
  void anExclusiveWorkerIsNeverDoubled() {
    start(2, Workloads.exclusive("jobs"));
    restart("r1");
    cluster.run(100, () -> assertThat(workers()).hasSizeLessThanOrEqualTo(1));
    assertThat(workers()).singleElement().matches(worker -> worker.generation().equals("r1"));
  }

  @Test
  void oldWorkersAreRecycledWithoutAGap() {
    start(1, recycling(new Recycling(OptionalInt.empty(), Optional.of(ofSeconds(100)))));
    cluster.run(
        600,
        () -> {
          assertThat(ready()).isGreaterThanOrEqualTo(4);
          assertThat(workers())
              .allMatch(
                  worker -> cluster.clock.now().isBefore(worker.startedAt().plusSeconds(130)));
        });
  }

  @Test
  void aWorkerOverItsMemoryIsAskedToStopAndFinishesItsJob() {
    start(1, recycling(new Recycling(OptionalInt.of(200), Optional.empty())));
    FakeWorker fat = workers().get(0);
    fat.usage = Optional.of(new Resources(0, 201));
    fat.workUntil(cluster.clock.now().plusSeconds(100));
    cluster.run(20);
    assertThat(fat.state()).isInstanceOf(WorkerState.Draining.class);
    assertThat(cluster.running("jobs")).isEqualTo(4);
    assertThat(cluster.starts()).isEqualTo(5);
  }
}
