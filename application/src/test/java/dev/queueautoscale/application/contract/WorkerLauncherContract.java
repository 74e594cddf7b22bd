package dev.queueautoscale.application.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerLauncher.LaunchException;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every launcher of real processes promises. Subclasses say how to wait for one. */
public abstract class WorkerLauncherContract {
  /** Takes one job at once, which lasts until the file {@code finish} appears. */
  protected static final String PATIENT =
      """
      trap 'echo term >>signals; stopping=1' TERM
      echo ready
      until [ -e finish ] && [ -n "$stopping" ]; do sleep 0.05; done
      echo done
      """;

  @TempDir protected Path directory;
  protected final List<WorkerProcess> started = new ArrayList<>();
  protected final Map<WorkerProcess, List<String>> output = new HashMap<>();

  protected StopPlan stop = StopPlan.TERM;

  protected abstract WorkerLauncher launcher();

  protected abstract void waitUntil(Callable<Boolean> condition);

  protected final WorkerProcess launch(String... arguments) throws LaunchException {
    WorkerProcess worker =
        launcher()
            .launch(
                Workloads.running(
                    new WorkerCommand(List.of(arguments), directory, Map.of("GREETING", "hello"))
                        .with(new Conduct(stop, JobSigns.NONE, Set.of(0)))),
                "first");
    started.add(worker);
    return worker;
  }

  protected final WorkerProcess script(String body) throws LaunchException {
    return launch("sh", "-c", body);
  }

  protected final List<String> linesOf(WorkerProcess worker) {
    launcher().refresh();
    List<String> lines = output.computeIfAbsent(worker, key -> new ArrayList<>());
    lines.addAll(worker.newOutput());
    return lines;
  }

  protected final void awaitLine(WorkerProcess worker, String line) {
    waitUntil(() -> linesOf(worker).contains(line));
  }

  protected final WorkerState awaitGone(WorkerProcess worker) {
    waitUntil(
        () -> {
          linesOf(worker);
          return worker.state() instanceof WorkerState.Gone;
        });
    return worker.state();
  }

  protected final void awaitSignal() {
    waitUntil(
        () -> {
          launcher().refresh();
          return Files.exists(directory.resolve("signals"));
        });
  }

  protected final void finishJob() throws IOException {
    Files.writeString(directory.resolve("finish"), "");
  }

  @AfterEach
  void leaveNothingBehind() {
    launcher().refresh();
    started.forEach(WorkerProcess::kill);
    closeLaunchers();
  }

  protected void closeLaunchers() {
    launcher().close();
  }

  @Test
  void passesArgumentsAsTheyAreWithDirectoryEnvironmentAndNoInput() throws Exception {
    WorkerProcess worker =
        launch(
            "sh",
            "-c",
            "cat; echo \"$1\"; pwd -P; printf %s \"$GREETING\" >&2; exit 3",
            "sh",
            "a b; $(id) *");
    assertThat(awaitGone(worker)).isEqualTo(new WorkerState.Gone(OptionalInt.of(3), false));
    assertThat(linesOf(worker))
        .containsExactly("a b; $(id) *", directory.toRealPath().toString(), "hello");
  }

  @Test
  void aWorkerIsAskedOnceHoweverOftenWeAskAndFinishesItsJob() throws Exception {
    WorkerProcess worker = script(PATIENT);
    awaitLine(worker, "ready");
    assertThat(worker.state()).isEqualTo(new WorkerState.Running());
    worker.askToStop();
    awaitSignal();
    for (int tick = 0; tick < 10; tick++) {
      launcher().refresh();
      worker.askToStop();
      assertThat(worker.state()).isInstanceOf(WorkerState.Draining.class);
    }
    finishJob();
    assertThat(awaitGone(worker)).isEqualTo(new WorkerState.Gone(OptionalInt.of(0), true));
    assertThat(linesOf(worker)).endsWith("done");
    assertThat(directory.resolve("signals")).hasContent("term");
  }

  @Test
  void killEndsAWorkerThatWillNotStop() throws Exception {
    WorkerProcess worker = script(PATIENT);
    awaitLine(worker, "ready");
    worker.askToStop();
    worker.kill();
    assertThat(awaitGone(worker)).isEqualTo(new WorkerState.Gone(OptionalInt.of(137), true));
  }

  @Test
  void aMissingProgramFailsTheLaunch() {
    assertThatThrownBy(() -> launch("./missing"))
        .isInstanceOf(LaunchException.class)
        .hasMessageContaining("./missing");
  }
}
