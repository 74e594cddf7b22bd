package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.bootstrap.jar.Stage.Run;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The example image's entrypoint under a real tini. A container kills whatever is left when tini
 * exits, so every job must be done by then.
 */
@Tag("frameworks")
class ContainerIT {
  private Stage stage;
  private Run container;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    SharedRedis queues = SharedRedis.emptied();
    stage = new Stage(directory, queues.host(), queues.port());
    stage.configure("{workers: {min: 2, max: 2}}", "");
    container =
        stage.startThrough(
            Stream.concat(Stream.of("env", "--default-signal"), entrypoint().stream()).toList(),
            Map.of(),
            "run");
  }

  @AfterEach
  void close() {
    container.process().descendants().toList().forEach(ProcessHandle::destroyForcibly);
    stage.close();
  }

  private static List<String> entrypoint() throws IOException {
    String words =
        Files.readString(Path.of("../examples/container/Dockerfile"))
            .replaceAll("(?s).*\nENTRYPOINT ([^\n]+).*", "$1");
    return Stream.of(new ObjectMapper().readValue(words, String[].class))
        .map(word -> word.replace("/opt/queue-autoscale", Stage.LAUNCHER.getParent().toString()))
        .toList();
  }

  private void killManager() {
    long manager =
        container
            .process()
            .children()
            .flatMap(ProcessHandle::children)
            .map(ProcessHandle::pid)
            .filter(pid -> Proc.commandLine(pid).contains("-jar"))
            .findFirst()
            .orElseThrow();
    LocalRedis.signal(manager, "KILL");
  }

  private Set<Long> startTwoJobs(double seconds) {
    Set<Long> workers = stage.awaitWorkers(2);
    stage.push(2, seconds);
    stage.awaitStarted(2);
    return workers;
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "QUIT", "WINCH"})
  void aStopWaitsForRunningJobsWhateverTheImagesSignal(String signal) {
    startTwoJobs(3);
    container.signal(signal).finished();
    assertThat(stage.journal("done")).containsExactly(0, 1);
    assertThat(stage.workers()).isEmpty();
  }

  @Test
  void aKilledManagersSuccessorAdoptsItsWorkers() {
    Set<Long> workers = startTwoJobs(8);
    killManager();
    container.logs("adopted 2 workers");
    assertThat(container.process().descendants().map(ProcessHandle::pid)).containsAll(workers);

    container.signal("TERM").finished();
    assertThat(stage.journal("done")).containsExactly(0, 1);
  }

  @Test
  void aManagerKilledWhileDrainingLeavesTheJobsToFinish() {
    startTwoJobs(8);
    container.signal("TERM").logs("stopping; waiting for 2 workers");
    killManager();
    assertThat(container.exitCode()).isEqualTo(137);
    assertThat(stage.journal("done")).containsExactly(0, 1);
  }

  @Test
  void aSuccessorThatCannotStartLeavesTheJobsToFinish() throws IOException {
    startTwoJobs(8);
    stage.write("nonsense: true");
    killManager();
    assertThat(container.exitCode()).isEqualTo(2);
    assertThat(stage.journal("done")).containsExactly(0, 1);
    assertThat(stage.workers()).isEmpty();
  }
}
