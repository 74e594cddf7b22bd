package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.state.StateFiles;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Restarts, reloads and controls on the built jar. */
class DeployIT {
  private SharedRedis redis;
  private Stage stage;

  @BeforeEach
  void open(@TempDir Path directory) {
    redis = SharedRedis.emptied();
    stage = new Stage(directory, redis.host(), redis.port());
  }

  @AfterEach
  void close() {
    stage.close();
  }

  private void release(String name, String script) throws IOException {
    Files.writeString(
        Files.createDirectory(stage.directory.resolve(name)).resolve("start"), script);
    Files.deleteIfExists(stage.directory.resolve("current"));
    Files.createSymbolicLink(stage.directory.resolve("current"), Path.of(name));
  }

  private Set<String> releasesRunning() {
    return stage.workers().stream()
        .map(pid -> Path.of(Proc.link(pid, "cwd")).getFileName().toString())
        .collect(Collectors.toSet());
  }

  @Test
  void aRestartFollowsTheSymlinkAndHaltsOnABadRelease() throws IOException {
    String good =
        "exec bash %s %s %d jobs %s/journal"
            .formatted(
                Path.of("src/test/resources/worker").toAbsolutePath(),
                redis.host(),
                redis.port(),
                stage.directory);
    release("one", good);
    stage.configure("{workers: {min: 2, max: 3}, directory: current, command: [sh, start]}", "");
    stage.start("run");
    stage.awaitWorkers(2);
    stage.push(30, 1);

    release("two", good);
    stage.start("restart", "--wait").finished();
    assertThat(releasesRunning()).containsOnly("two");

    release("three", "echo 'Class not found'; exit 1");
    Stage.Run halted = stage.start("restart", "--wait");
    assertThat(halted.exitCode()).isOne();
    assertThat(halted.err()).contains("halted", "jobs");
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(stage.start("status").finished().out())
                    .contains("has halted the restart of jobs"));
    assertThat(releasesRunning()).containsOnly("two");
    stage.awaitEveryJobDoneOnce();
  }

  @Test
  void aReloadIsTakenWholeOrNotAtAllAndARemovedQueueDrains() throws IOException {
    stage.configure("{workers: {min: 1, max: 1}}", "  other: {workers: {min: 1, max: 1}}");
    Stage.Run manager = stage.start("run", "--log-format", "json");
    Set<Long> before = stage.awaitWorkers(2);
    stage.configure("{workers: {min: 3, max: 3}, slaa: 1}", "");
    manager.signal("HUP").logs("keeping the old config").logs("did you mean sla?");
    assertThat(stage.workers()).isEqualTo(before);

    stage.push(1, 4);
    stage.awaitStarted(1);
    stage.write(
        Files.readString(stage.directory.resolve("c.yaml"))
            .replaceFirst("jobs: .*", "other: {workers: {min: 3, max: 3}}"));
    manager.signal("HUP").logs("reloaded");
    stage.awaitEveryJobDoneOnce();
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(
            () -> assertThat(stage.workers()).hasSize(3).filteredOn(before::contains).hasSize(1));
    for (String line : manager.signal("TERM").finished().err().lines().toList()) {
      assertThat(new ObjectMapper().readTree(line).path("level").asText())
          .isIn("info", "warn", "error");
    }
  }

  @Test
  void controlsShowAndOutliveTheManager() throws IOException {
    stage.configure("{workers: {min: 1, max: 5}}", "");
    Stage.Run first = stage.start("run");
    stage.push(1, 5);
    stage.awaitStarted(1);
    assertThat(stage.start("pin", "jobs", "6", "--for", "1h").logs("workers.max (5)").exitCode())
        .isEqualTo(2);
    assertThat(stage.start("pause", "job").logs("did you mean jobs?").exitCode()).isEqualTo(2);
    stage.start("pause", "--wait").finished();
    assertThat(stage.journal("done")).hasSize(1);
    assertThat(stage.workers()).isEmpty();

    first.signal("TERM").finished();
    stage.start("run").logs("managing");
    stage.start("pin", "jobs", "3", "--for", "1h").finished();
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(stage.start("status").finished().out())
                    .contains("jobs is paused", "pinned at 3 workers"));
    assertThat(stage.start("explain", "jobs").finished().out())
        .contains("should have 0 workers", "<- wins", "paused by an operator", "Run resume");
    assertThat(stage.workers()).isEmpty();
    stage.start("resume").finished();
    stage.awaitWorkers(1);
  }

  @Test
  void aTrialCountsTheOtherSupervisorsWorkersAndFeedsTheSimulator() throws IOException {
    stage.configure("{workers: {min: 3, max: 3}}", "");
    stage.start("run");
    stage.awaitWorkers(3);
    Path recording = stage.directory.resolve("trial.jsonl");
    Stage.Run trial =
        stage
            .start(
                "run",
                "--dry-run",
                "--beside",
                "worker .* {queue} " + stage.directory,
                "--report",
                stage.directory.resolve("trial.html").toString(),
                "--record",
                recording.toString())
            .logs("finds these workers: jobs=3");
    stage.push(40, 0.5);
    stage.awaitEveryJobDoneOnce();
    assertThat(trial.signal("TERM").finished().out())
        .containsPattern("jobs .* 3, 3 .* met")
        .contains("worker-hours ran", "HALF THE SLA")
        .containsPattern("[\\d.]+ +[~≤][\\d.]+\n");
    assertThat(stage.directory.resolve("trial.html")).content().contains("<td>jobs</td>");
    assertThat(stage.start("simulate", recording.toString()).finished().out()).contains("deadline");
  }

  @Test
  void reloadSaysWhetherItWasAcceptedEvenUnderNohupAndForgetsNoAge() throws IOException {
    stage.configure("{workers: {min: 0, max: 0}}", "");
    stage.startThrough(List.of("nohup"), Map.of(), "run").logs("managing");
    stage.push(1, 0.1);
    // Until the first tick has published, status fails.
    double before =
        await()
            .atMost(Stage.PATIENCE)
            .ignoreExceptionsInstanceOf(AssertionError.class)
            .until(this::oldestAge, age -> age >= 3);

    stage.configure("{workers: {min: 0, max: 0}, slaa: 1}", "");
    assertThat(stage.start("reload").logs("did you mean sla?").exitCode()).isEqualTo(2);
    stage.configure("{workers: {min: 0, max: 0}, sla: {target_seconds: 7}}", "");
    assertThat(stage.start("reload").finished().out()).contains("Reloaded");
    assertThat(oldestAge()).isGreaterThan(before);
    assertThat(stage.start("status", "--json").json().at("/workloads/0/sla_target_seconds").asInt())
        .isEqualTo(7);
  }

  private double oldestAge() throws IOException {
    return stage.start("status", "--json").json().at("/workloads/0/oldest_job_age").asDouble();
  }

  @Test
  void aStateDirectoryThatIsDeletedIsPutBackBeforeASuccessorCanStartWorkersOfItsOwn()
      throws IOException {
    stage.configure("{workers: {min: 2, max: 2}}", "  other: {workers: {min: 1, max: 1}}");
    Stage.Run first = stage.start("run");
    first.logs("jobs: 0 -> 2 workers");
    stage.start("pause", "other", "--wait").finished();
    Set<Long> workers = stage.awaitWorkers(2);
    first.signal("STOP");
    StateFiles.deleteTree(stage.directory.resolve("state"));
    Stage.Run second = stage.start("run", "--replace");
    await()
        .atMost(Stage.PATIENCE)
        .during(ofSeconds(3))
        .until(
            () ->
                Files.exists(stage.directory.resolve("state")) && stage.workers().equals(workers));
    first.signal("CONT").logs("putting them back").finished();
    second.logs("adopted 2 workers");
    stage.push(4, 0.1);
    stage.awaitEveryJobDoneOnce();
    assertThat(stage.start("status").finished().out()).contains("other is paused");
    assertThat(stage.workers()).isEqualTo(workers);
    second.signal("TERM").finished();
    assertThat(stage.workers()).isEmpty();
  }
}
