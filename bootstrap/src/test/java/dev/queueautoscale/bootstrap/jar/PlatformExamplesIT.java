package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConfigLoader;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The examples of set and get: pm2's on the real pm2, and the others on stand-ins for their tools.
 */
@Tag("frameworks")
class PlatformExamplesIT {
  private static final Path EXAMPLES = Path.of("../examples/fleets").toAbsolutePath().normalize();

  @TempDir private Path directory;

  @Test
  void pm2IsScaledFromZeroAndBackWithEveryJobDoneOnce() throws Exception {
    Path home = directory.resolve("pm2");
    try (LocalRedis redis = new LocalRedis(directory);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      Path example = EXAMPLES.resolve("pm2");
      stage.write(
          Files.readString(example.resolve("queue-autoscale.yaml"))
                  .replace("    fleet:", "    directory: " + example + "\n    fleet:")
              + "state_dir: state\n");
      Map<String, String> environment =
          Map.of(
              "REDIS_URL",
              redis.url(),
              "PM2_HOME",
              home.toString(),
              "PM2_DISCRETE_MODE",
              "true",
              "PM2_DISABLE_VERSION_CHECK",
              "true",
              "PATH",
              App.NODE_MODULES.resolve(".bin") + ":" + System.getenv("PATH"));
      // Each job is known by its length. The last is still running when its worker is stopped.
      List<String> jobs =
          Stream.concat(IntStream.range(100, 140).mapToObj(id -> "1.0" + id), Stream.of("35"))
              .toList();
      redis.client().rpush("emails", jobs.toArray(String[]::new));

      Stage.Run manager = stage.start(environment, "run");
      Path log = home.resolve("logs/emails-out.log");
      await()
          .atMost(ofMinutes(4))
          .until(
              () ->
                  Stage.read(log).lines().count() >= jobs.size()
                      && manager.err().matches("(?s).*\\d -> 0.*"));
      await()
          .atMost(Stage.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(
                          Stage.read(home.resolve("pm2.log")).split("exited with code \\[0]", -1))
                      .hasSameSizeAs(Stage.read(home.resolve("pm2.log")).split(" online", -1)));

      assertThat(Stage.read(log).lines())
          .containsExactlyInAnyOrderElementsOf(
              jobs.stream().map(job -> "slept for " + job + " s").toList());
      assertThat(stage.start(environment, "check").finished().out())
          .contains("0 workers, 0 draining");
      assertThat(manager.err()).doesNotContain("can't be");
    } finally {
      // The daemon that this test's pm2 started, and whatever it still runs.
      Stage.read(home.resolve("pm2.pid"))
          .lines()
          .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
          .flatMap(daemon -> Stream.concat(Stream.of(daemon), daemon.descendants()))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "compose|docker|c0ffee decade|--scale emails=3 emails",
        "ecs|aws|{\"workers\": 2, \"ready\": 1}|--service emails --desired-count 3",
        "heroku|heroku|[{\"type\": \"web\"}, {\"type\": \"emails\", \"state\": \"up\"}, {\"type\": \"emails\"}]|ps:scale emails=3",
        "fly|fly|[{}, {\"config\": {\"metadata\": {\"fly_process_group\": \"emails\"}}}, {\"config\": {\"metadata\": {\"fly_process_group\": \"emails\"}}}]|count 3 --process-group emails"
      })
  void anExampleCountsAndSetsThroughItsTool(
      String example, String tool, String printed, String call) throws Exception {
    Path standIn =
        Files.writeString(directory.resolve(tool), "#!/bin/sh\necho \"$*\" >call\ncat printed\n");
    Files.setPosixFilePermissions(standIn, PosixFilePermissions.fromString("rwx------"));
    Files.writeString(directory.resolve("printed"), printed);
    String yaml =
        Files.readString(EXAMPLES.resolve(example).resolve("queue-autoscale.yaml"))
            .replace(
                "    fleet:", "    env: {PATH: \"" + directory + ":/usr/bin:/bin\"}\n    fleet:");

    try (Config config =
        new ConfigLoader(Files.writeString(directory.resolve("c.yaml"), yaml), Map.of()).whole()) {
      RemoteFleet fleet = config.catalog().find("emails").orElseThrow().fleet().orElseThrow();
      Platform platform = fleet.platform().orElseThrow();
      assertThat(platform.read(Set.of(fleet.name())).get(fleet.name()).size()).isEqualTo(2);
      platform.resize(fleet.name(), 2, 3);
      assertThat(directory.resolve("call")).content().contains(call);

      Files.delete(directory.resolve("printed"));
      assertThatThrownBy(() -> platform.read(Set.of(fleet.name())))
          .as("a tool that fails shows no count")
          .isInstanceOf(PlatformException.class);
    }
  }
}
