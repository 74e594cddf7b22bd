package dev.queueautoscale.application.worker;

import static dev.queueautoscale.application.worker.WorkerScene.MARKING;
import static dev.queueautoscale.application.worker.WorkerScene.REGISTERING;
import static dev.queueautoscale.application.worker.WorkerScene.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.plan.WorkerReport.State;
import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.domain.settings.Timeouts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerStatesTest {
  @Test
  void aWorkerThatShowsNothingIsUnknownUntilItsQueueHasNoJobInFlight() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 1, 1);
    scene.run(10);
    assertThat(scene.states()).containsExactly(State.UNKNOWN);
    scene.inFlight = OptionalLong.of(0);
    scene.run(2);
    assertThat(scene.states()).containsExactly(State.IDLE);
    scene.cluster.source.down = true;
    scene.run(8);
    assertThat(scene.states()).containsExactly(State.UNKNOWN);
  }

  @Test
  void aWorkerThatRegistersBootsIdlesWorksAndDrains() {
    WorkerScene scene = new WorkerScene(REGISTERING, 2, 2);
    scene.storeSays(status(1, false));
    scene.run(20);
    assertThat(scene.states()).containsExactly(State.IDLE, State.BOOTING);

    scene.storeSays(status(1, true), status(2, false));
    scene.run(1);
    Instant began = scene.cluster.clock.now();
    scene.run(5);
    assertThat(scene.states()).containsExactly(State.BUSY, State.IDLE);
    assertThat(scene.reports().get(0).since()).isEqualTo(began);

    scene.worker(1).workUntil(Instant.MAX);
    scene.order(Controls::pausingAll);
    scene.run(3);
    assertThat(scene.states()).containsExactly(State.DRAINING);
  }

  @Test
  void outputMarksAJobAndOneInsideItDoesNotEndIt() {
    WorkerScene scene = new WorkerScene(MARKING, 1, 1);
    scene.run(5);
    List<State> seen = new ArrayList<>();
    for (String line : List.of("\033[33mstart\033[0m", "start", "end", "end")) {
      scene.worker(1).print(line);
      scene.run(2);
      seen.addAll(scene.states());
    }
    assertThat(seen).containsExactly(State.BUSY, State.BUSY, State.UNKNOWN, State.IDLE);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10})
  void aScaleDownTakesNoWorkerThatHasAJobHoweverLong(int threads) {
    WorkerScene scene = new WorkerScene(REGISTERING, 0, 4, threads, Timeouts.NONE);
    scene.startWith(4);
    scene.storeSays(status(1, false), status(2, true), status(3, false), status(4, true));
    scene.run(5000);

    assertThat(scene.running()).containsExactly(2L, 4L);
    assertThat(scene.summary().targetWorkers()).isEqualTo(2);
    assertThat(scene.cluster.starts()).isEqualTo(4);

    scene.storeSays(status(2, false), status(4, false));
    scene.run(200);
    assertThat(scene.running()).isEmpty();
  }

  @Test
  void aWorkerThatTakesAJobAtAnyMomentOfAScaleDownIsNeverStoppedInIt() {
    for (int second = 0; second < 90; second++) {
      WorkerScene scene = new WorkerScene(REGISTERING, 0, 1, 4, Timeouts.NONE);
      scene.storeSays(status(1, false));
      scene.startWith(1);
      scene.run(second);
      List<Long> before = scene.running();
      scene.storeSays(status(1, true));
      scene.run(30);
      assertThat(scene.running()).isEqualTo(before);
      assertThat(scene.summary().drainingWorkers()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"4, 1, 1", "4, 2, 0", "1, 1, 0"})
  void aWorkerWithThreadsThatMayHaveAJobDoesNotDrainInTheLastPlace(int threads, int max, int left) {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 0, max, threads, Timeouts.NONE);
    scene.startWith(max);
    scene.run(600);
    assertThat(scene.running()).hasSize(left);
  }

  @Test
  void slotsAreTheLowestFreeAndOutlastTheManager() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 3, 3);
    scene.run(40);
    scene.worker(1).exit(0);
    scene.run(2);
    scene.host.start();
    scene.run(2);
    assertThat(scene.reports()).extracting(WorkerReport::slot).containsExactly(1, 2, 0);
  }
}
