package dev.queueautoscale.application.worker;

import static dev.queueautoscale.application.worker.WorkerScene.MARKING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.workload.Conduct;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExitsTest {
  @Test
  void aCleanExitAtOnceIsACrashLoopWithItsOutput() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 0, 3);
    scene.backlog = 50;
    scene.host.processes.onLaunch =
        worker -> {
          worker.print("Pidfile already exists");
          worker.exit(0);
        };
    scene.run(35);

    assertThat(scene.cluster.starts()).isLessThan(12);
    assertThat(scene.summary().crash())
        .contains(
            new Crash(
                "exited with code 0 right after its start", List.of("Pidfile already exists")));
  }

  @Test
  void aProcessForEachJobIsNoCrashLoop() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 2, 2);
    scene.host.processes.onLaunch =
        worker -> {
          scene.departed += Math.min(1, scene.backlog);
          worker.exit(0);
        };
    scene.run(100);
    int before = scene.cluster.starts();
    scene.backlog = 50;
    scene.run(30);

    assertThat(scene.cluster.starts() - before).isGreaterThanOrEqualTo(55);
    assertThat(scene.summary().crash()).isEmpty();
  }

  @Test
  void aWorkerThatDiesInAJobIsReplacedAtOnceAndHaltsNoRestart() {
    WorkerScene scene = new WorkerScene(MARKING, 2, 4);
    scene.run(40);
    scene.order(controls -> controls.restarting("r"));
    scene.host.processes.onLaunch = worker -> worker.print("start");
    for (int death = 0; death < 12; death++) {
      scene.run(2);
      assertThat(scene.running()).hasSizeGreaterThanOrEqualTo(2);
      scene.worker(scene.running().get(scene.running().size() - 1)).exit(137);
    }
    scene.run(15);

    assertThat(scene.host.log.of(Event.RestartHalted.class)).isEmpty();
    assertThat(scene.running()).hasSize(2).doesNotContain(1L, 2L);
    assertThat(scene.troubles()).containsExactly(Trouble.Kind.DEATHS);
  }

  @Test
  void workersThatKeepDyingLateAreShownAndAlertedUntilThatEnds() {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 1, 1);
    for (int death = 1; death <= 3; death++) {
      scene.run(32);
      scene.worker(death).print("out of memory");
      scene.worker(death).exit(255);
    }
    scene.run(3);

    Trouble trouble = scene.summary().workerTroubles().get(0);
    assertThat(trouble.text()).contains("3 workers have died", "code 255");
    assertThat(trouble.lastOutput()).containsExactly("out of memory");
    assertThat(scene.alerts()).containsExactly(Alert.Kind.CRASH_LOOP);
    scene.run(900);
    assertThat(scene.troubles()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void aHaltedRestartSaysWhyAndAlerts(int code) {
    WorkerScene scene = new WorkerScene(Conduct.PLAIN, 1, 1);
    scene.run(40);
    scene.host.processes.onLaunch =
        worker -> {
          worker.print("\033[31mError: Cannot find module 'mailer'\033[0m");
          List.of(
                  "Require stack:",
                  "- /app/w.js",
                  "    at load (node:1)",
                  "  code: 1,",
                  "  stack: []",
                  "}",
                  "",
                  "Node.js v20")
              .forEach(worker::print);
          worker.exit(code);
        };
    scene.order(controls -> controls.restarting("r"));
    scene.run(30);

    Trouble halt = scene.summary().workerTroubles().get(0);
    assertThat(halt.text()).contains("halted", "exited with code " + code);
    assertThat(halt.lastOutput())
        .startsWith("Error: Cannot find module 'mailer'")
        .endsWith("Node.js v20");
    assertThat(scene.alerts()).contains(Alert.Kind.RESTART_HALTED);
    assertThat(scene.host.log.all().toString()).doesNotContain("\033");
  }
}
