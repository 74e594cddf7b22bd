package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.testing.FakeLauncher;
import dev.queueautoscale.application.testing.FakeSource;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.time.Clock;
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
    Ports usual =
        Ports.inMemory(
            wall,
            new Sources(Map.of("main", new FakeSource())),
            Runnable::run,
            launcher,
            event -> {});
    Manager manager =
        new Manager(
            ManagerConfig.alone("shop", List.of(workload)),
            new Ports(
                steady,
                usual.sources(),
                usual.readers(),
                usual.store(),
                usual.controls(),
                usual.samples(),
                launcher,
                usual.probe(),
                usual.outsideWorkers(),
                usual.events()));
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
