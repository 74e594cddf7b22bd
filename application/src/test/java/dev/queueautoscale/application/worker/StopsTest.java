package dev.queueautoscale.application.worker;

import static dev.queueautoscale.application.worker.WorkerScene.MARKING;
import static dev.queueautoscale.application.worker.WorkerScene.MAY_LACK_HANDLER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StopsTest {
  /** Three workers, of which the first two have a job. */
  private static WorkerScene twoBusy(boolean handler) {
    WorkerScene scene = new WorkerScene(MAY_LACK_HANDLER, 0, 3);
    scene.host.processes.onLaunch = worker -> worker.handlesSignal = handler;
    scene.startWith(3);
    List.of(1, 2).forEach(pid -> scene.worker(pid).workUntil(Instant.MAX));
    scene.inFlight = OptionalLong.of(2);
    scene.storeSays(
        WorkerStatus.ofConnection(1, true),
        WorkerStatus.ofConnection(2, true),
        WorkerStatus.ofConnection(3, false));
    return scene;
  }

  @ParameterizedTest
  @ValueSource(strings = {"pause", "restart", "shutdown"})
  void aWorkerWithoutAHandlerIsSignalledOnlyOnceIdle(String order) {
    WorkerScene scene = twoBusy(false);
    scene.run(2);
    switch (order) {
      case "pause" -> scene.order(Controls::pausingAll);
      case "restart" -> scene.order(controls -> controls.restarting("r"));
      default -> scene.host.shutDown();
    }
    scene.run(20);
    scene.backlog = 5;
    scene.run(100);
    assertThat(scene.running()).contains(1L, 2L).doesNotContain(3L);

    scene.backlog = 0;
    scene.inFlight = OptionalLong.of(0);
    scene.storeSays();
    scene.run(60);
    assertThat(scene.running()).doesNotContain(1L, 2L);
    assertThat(scene.host.log.of(Event.WorkerTroubleFound.class))
        .noneMatch(found -> found.trouble().kind() == Trouble.Kind.JOB_CUT);
  }

  @Test
  void aWorkerThatIsStoppedAsItBootsSaysNothingOfItsHandler() {
    WorkerScene scene = new WorkerScene(MAY_LACK_HANDLER, 1, 1);
    scene.host.processes.onLaunch = worker -> worker.handlesSignal = false;
    scene.inFlight = OptionalLong.of(0);
    scene.run(1);
    scene.order(Controls::pausingAll);
    scene.run(3);

    assertThat(scene.running()).isEmpty();
    assertThat(scene.host.log.of(Event.StopSignalUnhandled.class)).isEmpty();
  }

  @Test
  void aWorkerThatABusyHostIsSlowToEndDoesNotPassForOneWithAHandler() {
    WorkerScene scene = twoBusy(true);
    scene.worker(3).workUntil(Instant.MAX);
    scene.order(Controls::pausingAll);
    while (scene.worker(3).running()) {
      scene.run(1);
    }
    scene.run(2);
    assertThat(scene.running()).containsExactly(1L, 2L);

    scene.worker(3).exit(143);
    scene.run(60);
    assertThat(scene.running()).containsExactly(1L, 2L);
  }

  @Test
  void aScaleDownWaitsWhereItCannotTellWhichWorkerIsIdle() {
    WorkerScene scene = twoBusy(false);
    scene.storeSays();
    scene.run(600);
    assertThat(scene.running()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void underABacklogOneWorkerShowsWhetherTheyHaveAHandler(boolean handler) {
    WorkerScene scene = twoBusy(handler);
    scene.worker(3).workUntil(Instant.MAX);
    scene.storeSays(
        WorkerStatus.ofConnection(1, true),
        WorkerStatus.ofConnection(2, true),
        WorkerStatus.ofConnection(3, true));
    scene.backlog = 50;
    scene.run(2);
    scene.order(Controls::pausingAll);
    scene.run(7);

    assertThat(scene.running()).hasSize(handler ? 0 : 2);
    assertThat(scene.alerts().contains(Alert.Kind.JOB_CUT)).isNotEqualTo(handler);
    assertThat(scene.summary().workerTroubles())
        .allMatch(trouble -> trouble.text().contains("handle SIGTERM"));
  }

  @Test
  void aFrameworksWorkerThatTurnsOutToHaveNoHandlerIsRefusedAfterItsJob() {
    WorkerScene scene = new WorkerScene(MARKING, 1, 1);
    scene.run(5);
    scene.worker(1).signs =
        new ProcessSigns(true, List.of(), Optional.empty(), 0, 0, false, true, false);
    scene.worker(1).print("start");
    scene.run(20);
    assertThat(scene.running()).containsExactly(1L);

    scene.worker(1).print("end");
    scene.run(600);
    assertThat(scene.host.processes.alive()).isEmpty();
    assertThat(scene.cluster.starts()).isOne();
    assertThat(scene.summary().crash().orElseThrow().cause()).contains("refused", "exec");
  }
}
