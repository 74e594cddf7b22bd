package dev.queueautoscale.application.worker;

import static dev.queueautoscale.application.worker.WorkerScene.MARKING;
import static dev.queueautoscale.application.worker.WorkerScene.REGISTERING;
import static dev.queueautoscale.application.worker.WorkerScene.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.workload.Conduct;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StragglersTest {
  @Test
  void aWorkerThatIsIdleWhileJobsWaitIsReplacedButLessAndLessOften() {
    WorkerScene scene = new WorkerScene(REGISTERING, 2, 2);
    scene.storeSays(
        LongStream.range(1, 50)
            .mapToObj(pid -> status(pid, pid == 1))
            .toArray(WorkerStatus[]::new));
    scene.backlog = 10;
    scene.run(40);
    assertThat(scene.running()).containsExactly(1L, 3L);

    scene.run(3600);
    assertThat(scene.running()).contains(1L);
    assertThat(scene.cluster.starts()).isLessThan(12);
  }

  @Test
  void aSlowBootIsLeftToFinish() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 1, 1);
    scene.inFlight = OptionalLong.of(0);
    scene.backlog = 10;
    scene.run(240);
    assertThat(scene.running()).containsExactly(1L);
  }

  @Test
  void aSuspendedWorkerIsReplaced() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 1, 1);
    scene.backlog = 10;
    scene.run(5);
    scene.worker(1).signs =
        new ProcessSigns(true, List.of(), Optional.empty(), 0, 1, true, false, false);
    scene.run(20);
    assertThat(scene.running()).containsExactly(2L);
  }

  @Test
  void oneThatMayBeInAJobIsNamedAndGoesFirstAtTheNextScaleDown() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 1, 3);
    scene.backlog = 500;
    scene.startWith(3);
    scene.worker(1).signs =
        new ProcessSigns(true, List.of(), Optional.empty(), 0, 1, false, false, false);
    scene.cluster.run(90, () -> scene.departed++);

    assertThat(scene.summary().workerTroubles())
        .singleElement()
        .satisfies(
            trouble ->
                assertThat(trouble.text())
                    .contains("Worker 1 on a.example", "queue-autoscale kill a.example:1"));
    assertThat(scene.alerts()).contains(Alert.Kind.STUCK_WORKER);

    scene.backlog = 0;
    scene.run(600);
    assertThat(scene.running()).containsExactly(2L);
  }

  @Test
  void drainingWorkersThatBlockTheQueueAreNamedWithTheKillLine() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 1, 1);
    scene.run(5);
    scene.worker(1).workUntil(Instant.MAX);
    scene.order(controls -> controls.restarting("r"));
    scene.run(10);
    scene.backlog = 10;
    scene.run(15);

    assertThat(scene.troubles()).containsExactly(Trouble.Kind.BLOCKING);
    assertThat(scene.summary().workerTroubles().get(0).text()).contains("kill a.example:1");
  }

  @Test
  void aJobFarLongerThanItsPeersIsNamed() {
    WorkerScene scene = new WorkerScene(MARKING, 2, 2);
    scene.inFlight = OptionalLong.of(2);
    scene.run(2);
    scene.worker(1).print("start");
    scene.cluster.run(
        120,
        () -> {
          List.of("end", "start").forEach(scene.worker(2)::print);
          scene.departed++;
        });

    assertThat(scene.summary().workerTroubles())
        .singleElement()
        .satisfies(trouble -> assertThat(trouble.text()).contains("Worker 1 ", "in one job"));
  }
}
