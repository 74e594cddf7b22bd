package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.leader.Observer;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.testing.EventLog;
import dev.queueautoscale.application.testing.FakeLauncher;
import dev.queueautoscale.application.testing.FakeSource;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.LocalFleet;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.schedule.Schedule;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The store's clock is a wall clock, which can be set. A host that slept sees the same jump. */
class ClockJumpTest {
  @ParameterizedTest
  @ValueSource(ints = {-7200, 7200})
  void aJumpStallsNothingStopsNoWorkerAndSchedulesFollowIt(int seconds) {
    TestClock steady = new TestClock();
    Duration[] offset = {Duration.ZERO};
    Clock wall =
        new Clock() {
          @Override
          public Instant now() {
            return steady.now().plus(offset[0]);
          }

          @Override
          public void sleep(Duration duration) {}
        };
    LocalTime after = LocalTime.ofInstant(TestClock.START.plusSeconds(seconds), ZoneOffset.UTC);
    Workload base = Workloads.queue("jobs", 2, 9);
    Schedule schedule =
        new Schedule(
            EnumSet.allOf(DayOfWeek.class),
            after,
            after.plusHours(1),
            ZoneOffset.UTC,
            OptionalInt.of(5),
            OptionalInt.empty());
    Workload workload =
        new Workload(
            "jobs",
            base.kind(),
            "main",
            "fake",
            base.queues(),
            base.settings().withSchedules(List.of(schedule)),
            base.command());
    FakeLauncher launcher = new FakeLauncher(steady);
    EventLog events = new EventLog();
    Faults faults = new Faults(events);
    CurrentConfig config = new CurrentConfig();
    config.set(ManagerConfig.alone("shop", List.of(workload), Map.of("main", new FakeSource())));
    Manager manager =
        ManualWiring.manager(
            config,
            new LocalFleet(config, launcher, HostProbe.unlimited(), faults, events),
            new Observer(
                new QueueWatcher(Runnable::run, events),
                new SampleStores(SampleStore.off(), SampleStore.off()),
                OutsideWorkers.NONE,
                faults,
                events),
            new InMemoryCoordinationStore(wall, ClusterTiming.DEFAULT, CheckpointStore.inMemory()),
            ControlStore.inMemory(wall),
            steady,
            events);
    manager.start();
    for (int tick = 0; tick < 33; tick++) {
      offset[0] = ofSeconds(tick < 30 ? 0 : seconds);
      manager.tick();
      steady.sleep(ofSeconds(1));
      assertThat(launcher.running("jobs")).hasSize(tick < 30 ? 2 : 5);
    }
    assertThat(launcher.stops).isZero();
  }
}
