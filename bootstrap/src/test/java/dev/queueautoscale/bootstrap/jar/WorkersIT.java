package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The built jar with awkward workers and hosts, and the commands that show and kill workers. */
@Execution(ExecutionMode.CONCURRENT)
class WorkersIT {
  private LocalRedis redis;
  private Stage stage;

  @BeforeEach
  void open(@TempDir Path directory) {
    redis = new LocalRedis(directory);
    stage = new Stage(directory, "127.0.0.1", redis.port);
  }

  @AfterEach
  void close() {
    stage.close();
    redis.close();
  }

  @Test
  void anOperatorListsAWorkerReadsItsOutputAndKillsItEvenDuringAShutdown() throws IOException {
    stage.configure(
        "{workers: {min: 1, max: 1}, command: [sh, -c, 'trap : TERM; echo \"$@\" {slot}; while :; do sleep 1; done', w, --api-key=abc123, '${DB}']}",
        "");
    // These are the workers', and name what the manager does not have.
    Map<String, String> environment =
        Map.of(
            "DB",
            "s3cret-pw",
            "OTEL_PROPAGATORS",
            "tracecontext,b3",
            "OTEL_TRACES_SAMPLER",
            "xray",
            "OTEL_METRICS_EXPORTER",
            "console,otlp",
            "OTEL_EXPORTER_OTLP_ENDPOINT",
            "http://127.0.0.1:" + Ports.free());
    Stage.Run manager = stage.start(environment, "run").logs("--api-key=*** *** 0");
    manager.signal("TERM").logs("waiting for 1 worker");

    JsonNode worker = stage.start("workers", "jobs", "--json").json().get(0);
    String pid = worker.path("pid").asText();
    assertThat(worker.path("state").asText()).isEqualTo("draining");
    assertThat(stage.workers()).containsExactly(Long.valueOf(pid));
    assertThat(stage.start("kill", String.valueOf(manager.process().pid())).exitCode())
        .isEqualTo(2);
    stage.start("kill", worker.path("host").asText() + ":" + pid).finished();

    assertThat(manager.finished().err())
        .contains("killed on an operator's order")
        .doesNotContain("exporting nothing");
    assertThat(stage.start("logs", pid).finished().out())
        .endsWith("[" + pid + "] --api-key=*** *** 0\n");
  }

  @Test
  void newWorkersFollowTheLinkThatTheManagerWasStartedInAndASuccessorGetsThem() throws IOException {
    stage.configure(
        "{workers: {min: 1, max: 1}, command: [sh, -c, 'echo release $(pwd -P); exec sleep 600']}",
        "");
    String config =
        Stage.read(stage.directory.resolve("c.yaml"))
            .replace("state_dir: ", "state_dir: " + stage.directory + "/");
    stage.write(config);
    Path current = stage.directory.resolve("current");
    for (String release : List.of("1", "2")) {
      Files.writeString(
          Files.createDirectory(stage.directory.resolve(release)).resolve("c.yaml"), config);
    }
    Files.createSymbolicLink(current, Path.of("1"));
    List<String> inCurrent = List.of("sh", "-c", "cd \"$0\" && exec \"$@\"", current.toString());
    Stage.Run manager = stage.startThrough(inCurrent, Map.of(), "run", "-c", "c.yaml").logs("/1\n");

    Files.delete(current);
    Files.createSymbolicLink(current, Path.of("2"));
    stage.order("state/only/stage", controls -> controls.restarting("deploy"));
    manager.logs("/2\n");

    Set<Long> workers = stage.awaitWorkers(1);
    manager.signal("USR1").finished();
    stage.start("run").logs("adopted 1 worker");
    assertThat(stage.workers()).isEqualTo(workers);
  }

  @Test
  void aRestartWithNoWorkersSaysThatNothingWasTried() throws IOException {
    stage.configure("{workers: {min: 0, max: 1}}", "");
    stage.start("run").logs("managing");
    await().atMost(Stage.PATIENCE).until(() -> stage.start("status").exitCode() == 0);

    assertThat(stage.start("restart", "--wait").finished().out())
        .contains("nothing was tried")
        .doesNotContain("Every worker");
  }

  /** Root is exempt from the limit, so it hands the manager to a user that has no other process. */
  @Test
  void atTheLimitOnProcessesStartsBackOffAndSigtermStillDrains() throws IOException {
    stage.configure("{workers: {min: 80, max: 80}, command: [sleep, '600']}", "");
    Files.copy(
        Stage.JAR,
        Files.createDirectory(stage.directory.resolve("lib")).resolve("queue-autoscale.jar"));
    Path launcher =
        Files.copy(
            Stage.LAUNCHER,
            stage.directory.resolve("queue-autoscale"),
            StandardCopyOption.COPY_ATTRIBUTES);
    Files.setPosixFilePermissions(stage.directory, PosixFilePermissions.fromString("rwxrwxrwx"));
    boolean root = System.getProperty("user.name").equals("root");
    String limit = root ? "70" : "$(($(ps -L -u \"$(id -u)\" | wc -l) + 70))";
    String asUser = root ? "setpriv --reuid=64321 --regid=64321 --clear-groups" : "";
    String script =
        "cd / && shift && ulimit -u %s && exec %s \"$0\" \"$@\"".formatted(limit, asUser);
    Stage.Run manager =
        stage.startThrough(List.of("bash", "-c", script, launcher.toString()), Map.of(), "run");

    manager.logs("ulimit -u").logs("next start in 2");
    assertThat(stage.workers()).hasSizeGreaterThan(20);
    manager.signal("TERM").finished();
    assertThat(stage.workers()).isEmpty();
  }
}
