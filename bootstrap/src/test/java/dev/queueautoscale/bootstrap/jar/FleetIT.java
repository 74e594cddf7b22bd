package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.host.launch.Programs;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.FileNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FleetIT {
  @Test
  void aManagerWithoutSetsidScalesAFleetAndLeavesItAsItIs(@TempDir Path directory)
      throws Exception {
    Path tools = Files.createDirectory(directory.resolve("tools"));
    for (String tool : List.of("dirname", "readlink", "sh", "cat")) {
      Files.createSymbolicLink(tools.resolve(tool), Programs.tool(tool).orElseThrow());
    }
    Path count = Files.writeString(directory.resolve("count"), "0");
    try (LocalRedis redis = new LocalRedis(directory);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      stage.configure(
          "{workers: {min: 2, max: 2}, fleet: {set: [sh, -c, 'echo {count} >count'], get: [cat, count]}}",
          "  unread: {fleet: {advise: true, get: [cat, nothing]}}\nhttp: {listen: \"127.0.0.1:0\"}");
      Stage.Run manager = stage.start(Map.of("PATH", tools.toString()), "run").logs("0 -> 2");
      List<Stage.Run> senseless =
          List.of(
              stage.start("workers", "jobs"), stage.start("logs", "jobs"), stage.start("restart"));

      for (Stage.Run command : senseless) {
        assertThat(command.exitCode()).isEqualTo(2);
        assertThat(command.err()).contains("others run the workers of");
      }
      assertThat(
              new ObjectMapper()
                  .readTree(manager.get("/api/workloads/jobs", ""))
                  .path("desired_workers")
                  .asInt())
          .isEqualTo(2);
      assertThat(manager.get("/metrics", ""))
          .containsPattern("queue_autoscale_workers_desired\\{.*} 2")
          .as("an unknown size is not zero")
          .doesNotContainPattern("queue_autoscale_workers_(desired|target|current)\\{.*unread");
      assertThatThrownBy(() -> manager.get("/api/workloads/unread", ""))
          .hasMessageContaining("503");
      assertThatThrownBy(() -> manager.get("/api/workloads/other", ""))
          .isInstanceOf(FileNotFoundException.class);

      await().atMost(Stage.PATIENCE).until(() -> Stage.read(count).equals("2\n"));
      manager.signal("TERM").finished();
      assertThat(count).hasContent("2");
    }
  }
}
