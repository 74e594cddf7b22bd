package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar under what goes wrong on a host. */
class HardshipIT {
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

  @Test
  void aClosedTerminalLetsJobsFinishAndLeavesNothing() throws IOException {
    stage.configure("{}", "");
    // script(1) holds the other end of the terminal, as a terminal window does.
    Stage.Run terminal =
        stage.startThrough(
            List.of("sh", "-c", "exec script -qc \"exec $*\" /dev/null", "sh"),
            Map.of("SHELL", "/bin/sh"),
            "run",
            "-c",
            stage.directory + "/c.yaml");
    stage.push(1, 3);
    stage.awaitStarted(1);
    terminal.signal("KILL");
    stage.awaitEveryJobDoneOnce();
    await().atMost(Stage.PATIENCE).until(() -> stage.leftovers().findAny().isEmpty());
    assertThat(stage.directory.resolve("state/only/stage/guard.log")).doesNotExist();
  }

  @Test
  void aWorkerThatFloodsAndALogThatNobodyReadsStallNothing() throws IOException {
    stage.configure(
        "{workers: {min: 0, max: 3}}",
        "  loud: {command: [sh, -c, \"while :; do yes | head -c 5000000; sleep 0.1; done\"]}");
    stage.startThrough(
        List.of("bash", "-c", "mkfifo log; exec \"$@\" 2<>log", "bash"), Map.of(), "run");
    stage.awaitWorkers(1);
    await().during(ofSeconds(5)).atMost(ofSeconds(20)).until(() -> stage.workers().size() == 1);
    stage.push(5, 0.1);
    stage.awaitEveryJobDoneOnce();
    assertThat(stage.start("status", "--json").json().path("workloads")).hasSize(2);
  }

  @Test
  void aPasswordIsInNoLogErrorReplyRecordingOrRedisKey(@TempDir Path data) throws IOException {
    try (LocalRedis secured =
        new LocalRedis(data, "--user", "app", "on", ">hunter2-redis", "~*", "+@all")) {
      int closed = Ports.free();
      stage.write(
          """
          app: stage
          state_dir: state
          connections:
            main:
              driver: sidekiq
              url: &redis redis://app:hunter2-redis@127.0.0.1:%1$d
              command: [sh, -c, 'echo "$API_KEY $DATABASE $DB_PW $OTHER $PEM $0"; exit 1', *redis]
              env: {API_KEY: hunter2-env, DB_PW: hunter2, OTHER: hunter2-other, PEM: "BEGIN\\nhunter2-line", DATABASE: "mysql://app:hunter2-url@db/shop"}
            wrong: {driver: rq, url: "redis://app:hunter2-wrong@127.0.0.1:%1$d", command: [sh]}
            pg: {driver: laravel-database, url: "postgres://app:hunter2-pg@127.0.0.1:%2$d/shop", command: [sh]}
            my: {driver: sql, table: jobs, url: "mysql://127.0.0.1:%2$d/shop?user=app&password=hunter2-my", command: [sh]}
          queues:
            a: {connection: main}
            b: {connection: wrong, workers: {min: 0}}
            c: {connection: pg, workers: {min: 0}}
            d: {connection: my, workers: {min: 0}}
          cluster: {enabled: true, redis_url: *redis}
          http: {listen: "127.0.0.1:0", token: hunter2-token-0123456789}
          alerts: {slack_url: "http://127.0.0.1:%2$d/hunter2-hook"}
          """
              .formatted(secured.port, closed));
      Path recording = stage.directory.resolve("recording");
      Stage.Run manager =
          stage.start("run", "--record", recording.toString()).logs("next start in 4 s");
      await()
          .atMost(Stage.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(stage.start("status").finished().out())
                      .contains("keep crashing", "| ***"));

      List<String> seen = new ArrayList<>();
      for (List<String> command :
          List.of(
              List.of("check"),
              List.of("cluster", "--json"),
              List.of("explain", "c"),
              List.of("pause", "a"))) {
        Stage.Run run = stage.start(command.toArray(String[]::new));
        run.exitCode();
        seen.addAll(List.of(run.out(), run.err()));
      }
      for (String path : List.of("/metrics", "/api/cluster", "/api/cluster/metrics")) {
        seen.add(manager.get(path, "hunter2-token-0123456789"));
      }
      secured.client().configSet("rdbcompression", "no");
      secured.client().save();
      seen.add(Files.readString(data.resolve(secured.port + ".rdb"), ISO_8859_1));
      seen.addAll(List.of(manager.signal("TERM").finished().err(), Files.readString(recording)));
      assertThat(String.join("\n", seen))
          .contains("heartbeats", "WRONGPASS")
          .doesNotContain("hunter2");
    }
  }
}
