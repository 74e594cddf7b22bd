package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrokerClientsIT {
  @Test
  void aManagerOnRedisLoadsNoBrokersClient(@TempDir Path directory, @TempDir Path data)
      throws IOException {
    try (LocalRedis redis = new LocalRedis(data);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      stage.configure("{}", "");
      stage.push(1, 0);
      Path loaded = directory.resolve("classes");
      stage.start(Map.of("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + loaded), "run");
      stage.awaitEveryJobDoneOnce();
      assertThat(Files.readAllLines(loaded))
          .anyMatch(line -> line.contains(" io.lettuce."))
          .noneMatch(line -> line.contains(" com.rabbitmq.") || line.contains(" software.amazon."));
    }
  }
}
