package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.domain.settings.Timeouts;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers that survive their signal, but give their jobs up soon after it. */
class ShortGraceTest {
  private static final StopPlan PLAN = StopPlan.TERM.abortingAfter(ofSeconds(5));

  private static WorkerScene scene(StopPlan plan, Timeouts timeouts) {
    return new WorkerScene(new Conduct(plan, JobSigns.NONE, Set.of(0)), 0, 3, 1, timeouts);
  }

  /** Two workers, of which the first has a job. */
  private static WorkerScene oneBusy(StopPlan plan, Timeouts timeouts) {
    WorkerScene scene = scene(plan, timeouts);
    scene.startWith(2);
    scene.worker(1).workUntil(Instant.MAX);
    scene.inFlight = OptionalLong.of(1);
    scene.storeSays(WorkerScene.status(1, true), WorkerScene.status(2, false));
    return scene;
  }

  @ParameterizedTest
  @ValueSource(strings = {"pause", "restart", "shutdown"})
  void aBusyOneGetsNoSignalThoughOthersHaveSurvivedIt(String order) {
    WorkerScene scene = oneBusy(PLAN, Timeouts.NONE);
    switch (order) {
      case "pause" -> scene.order(Controls::pausingAll);
      case "restart" -> scene.order(controls -> controls.restarting("r"));
      default -> scene.host.shutDown();
    }
    scene.run(600);
    assertThat(scene.running()).contains(1L).doesNotContain(2L);

    scene.worker(1).workUntil(Instant.MIN);
    scene.inFlight = OptionalLong.of(0);
    scene.storeSays(WorkerScene.status(1, false));
    scene.run(60);
    assertThat(scene.running()).doesNotContain(1L);
  }

  @Test
  void aJobOfAQueueThatIsNotWatchedCountsToo() {
    WorkerScene scene = oneBusy(PLAN, Timeouts.NONE);
    scene.inFlight = OptionalLong.of(0);
    scene.order(Controls::pausingAll);
    scene.run(60);

    assertThat(scene.running()).containsExactly(1L);
  }

  @Test
  void anIdleOneIsLeftWhileItMayBeAboutToTakeAJob() {
    WorkerScene scene = oneBusy(PLAN, Timeouts.NONE);
    scene.backlog = 5;
    scene.order(Controls::pausingAll);
    scene.run(8);
    assertThat(scene.running()).containsExactly(1L, 2L);

    scene.run(8);
    assertThat(scene.running()).containsExactly(1L);
  }

  @Test
  void aStopSignalInTheConfigLiftsTheRule() {
    WorkerScene scene = oneBusy(PLAN.by(Signal.TERM), Timeouts.NONE);
    scene.order(Controls::pausingAll);
    scene.run(3);

    assertThat(scene.running()).isEmpty();
  }

  @Test
  void theSignalComesInTimeToPutTheJobBackBeforeAKill() {
    WorkerScene scene = oneBusy(PLAN, new Timeouts(Optional.of(ofSeconds(60)), Optional.empty()));
    scene.order(Controls::pausingAll);
    scene.run(45);
    assertThat(scene.running()).containsExactly(1L);

    scene.run(10);
    assertThat(scene.running()).isEmpty();
    assertThat(scene.host.log.of(Event.WorkerKilled.class)).isEmpty();
  }

  @Test
  void whereJobsNameNoWorkerOnlyThoseYoungerThanEveryJobAreStopped() {
    WorkerScene scene = scene(PLAN, Timeouts.NONE);
    scene.startWith(2);
    scene.inFlight = OptionalLong.of(1);
    scene.newestJobAt = Optional.of(scene.cluster.clock.now());
    scene.run(3);
    scene.startWith(3);
    scene.run(600);

    assertThat(scene.running()).containsExactly(1L, 2L);
  }
}
