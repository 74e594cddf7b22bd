package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.Forecaster;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong with one workload, plugin or record stays with it. */
class ContainmentTest {
  private final TestCluster cluster =
      TestCluster.singleHost(Workloads.queue("bad", 1, 5), Workloads.queue("good", 0, 5));
  private final TestHost host = cluster.host("a", 20);

  private void assertTheOtherScales() {
    cluster.source.flood("good");
    cluster.run(30);
    assertThat(host.running("good")).isEqualTo(5);
  }

  private List<String> faultsOf() {
    return host.log.of(Event.FaultContained.class).stream()
        .map(Event.FaultContained::workload)
        .toList();
  }

  @Test
  void aCheckpointThatMakesNoSenseMakesItsWorkloadStartAfresh() {
    Checkpoint whole = Specimens.checkpoint(20);
    Checkpoint broken =
        new Checkpoint(
            whole.version(),
            TestClock.START,
            whole.sla(),
            whole.reading(),
            whole.waiting(),
            0,
            whole.pool(),
            whole.boot(),
            new Checkpoint.Work(Double.NaN, Double.NaN),
            whole.inferredJobs(),
            whole.lastMinute(),
            whole
                .deadline()
                .map(
                    old ->
                        new Checkpoint.Deadline(
                            new Checkpoint.Load(Double.NaN, Double.NaN, 1),
                            old.points(),
                            old.held(),
                            old.queuedAt(),
                            old.activeAt(),
                            old.cycles())),
            whole.hybrid(),
            Optional.empty(),
            List.of(),
            List.of());
    cluster.store.checkpoints.save("bad", broken);
    host.faultsExpected = true;
    host.start();
    cluster.source.flood("bad");
    assertTheOtherScales();
    assertThat(host.running("bad")).isEqualTo(5);
    assertThat(faultsOf()).containsExactly("bad");
  }

  @Test
  void aDiscoveredQueueThatCannotBeSetUpIsLeftAloneAndNamedOnceWithoutTheMessage() {
    host.templates =
        List.of(
            new Template(
                "main",
                "tenant-*",
                "",
                queue -> {
                  throw new NoClassDefFoundError("hunter2");
                }));
    host.faultsExpected = true;
    host.start();
    cluster.source.flood("tenant-1");
    assertTheOtherScales();
    assertThat(faultsOf()).containsExactly("tenant-1");
    assertThat(host.log.of(Event.FaultContained.class).toString())
        .contains("NoClassDefFoundError")
        .doesNotContain("hunter2");
  }

  @Test
  void aLauncherThatThrowsForOneWorkloadStillServesTheOthers() {
    host.processes.onLaunch =
        worker -> {
          if (worker.workload().equals("bad")) {
            worker.forget();
            throw new IllegalStateException();
          }
        };
    host.faultsExpected = true;
    host.start();
    assertTheOtherScales();
    assertThat(faultsOf()).containsExactly("bad");
  }

  @Test
  void aForecasterThatThrowsAnErrorCostsOnlyTheForecast() {
    Workload base = Workloads.queue("bad", 0, 5);
    ForecastSettings usual = base.settings().forecast();
    Forecaster broken =
        (history, horizon) -> {
          throw new InternalError();
        };
    host.workloads =
        List.of(
            Workloads.queue("good", 0, 5),
            new Workload(
                "bad",
                base.kind(),
                "main",
                "fake",
                base.queues(),
                base.settings()
                    .withForecast(
                        new ForecastSettings(
                            broken, usual.policy(), usual.horizon(), usual.history())),
                base.command()));
    host.start();
    cluster.source.flood("bad");
    assertTheOtherScales();
    assertThat(host.running("bad")).isEqualTo(5);
  }

  @Test
  void aSourceThatReturnsNothingIsBlindAndItsPoolIsHeld() {
    host.start();
    assertTheOtherScales();
    cluster.source.show("good", () -> null);
    cluster.run(200);
    assertThat(host.running("good")).isEqualTo(5);
    assertThat(cluster.summary().workloads().get(1).sourceError()).isPresent();
  }

  @Test
  void aStoreThatFailsUnexpectedlyLeavesTheWorkersSupervised() {
    host.faultsExpected = true;
    host.start();
    assertTheOtherScales();
    cluster.store.through =
        store -> {
          throw new IndexOutOfBoundsException();
        };
    host.processes.running("good").get(0).exit(0);
    cluster.run(5);
    assertThat(host.running("good")).isEqualTo(5);
    assertThat(faultsOf()).containsExactly("");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPublishThatFailsAsABreachBeginsLosesNoEventAndDoublesNone(boolean arrivesAllTheSame) {
    host.start();
    cluster.run(30);
    cluster.source.flood("good");
    host.link.delayNextPublish = true;
    cluster.run(1);
    assertThat(host.log.of(Event.SlaBreached.class)).isEmpty();
    if (arrivesAllTheSame) {
      assertThat(host.link.inFlight.get(0).getAsBoolean()).isTrue();
    }
    cluster.run(10);
    assertThat(host.log.of(Event.SlaBreached.class)).hasSize(1);
    assertThat(host.log.of(Event.WorkersScaled.class))
        .filteredOn(event -> event.workload().equals("good"))
        .extracting(Event.WorkersScaled::from, Event.WorkersScaled::to)
        .containsExactly(tuple(0, 5));
    assertThat(cluster.summary().scalingDecisions())
        .filteredOn(change -> change.name().equals("good"))
        .hasSize(1);
  }

  static Stream<Supplier<QueueReading>> nonsense() {
    OptionalLong none = OptionalLong.empty();
    Optional<Age> age = Optional.empty();
    return Stream.of(
        () -> QueueReading.of(3, null),
        () -> new QueueReading(3, age, false, new Counters(null, none, none, none)),
        () -> new QueueReading(3, age, false, new Counters(none, none, none, null)),
        () ->
            new QueueReading(
                3,
                age,
                false,
                Counters.NONE,
                new Hints(0, Optional.empty(), Optional.empty(), null, false)),
        () -> {
          ReadResult.Seen seen =
              new ReadResult.Seen(
                  QueueReading.of(3, ofSeconds(1)),
                  List.of(new WorkerStatus(null, 1, null, false, null)));
          return seen.reading();
        });
  }

  @ParameterizedTest
  @MethodSource("nonsense")
  void aReadingWithANullInItFailsInItsSource(Supplier<QueueReading> reading) {
    host.start();
    cluster.source.show("bad", reading);
    cluster.run(10);
    assertThat(cluster.summary().workloads().get(0).sourceError()).isPresent();
    assertThat(host.running("bad")).isEqualTo(1);
  }
}
