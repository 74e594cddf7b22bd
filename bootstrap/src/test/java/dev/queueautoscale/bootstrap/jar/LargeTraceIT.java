package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar's simulator, on a trace of the size that the manual promises. */
class LargeTraceIT {
  @Test
  void tenMillionUnsortedJobsFitASmallHeap(@TempDir Path directory) throws IOException {
    Path trace = directory.resolve("big.csv");
    try (BufferedWriter out = Files.newBufferedWriter(trace)) {
      out.write("arrival_seconds,duration_seconds\n");
      for (int i = 0; i < 10_000_000; i++) {
        out.write(i * 7L % 600 + "." + i % 10 + ",0.001\n");
      }
    }
    SharedRedis redis = SharedRedis.emptied();
    try (Stage stage = new Stage(directory, redis.host(), redis.port())) {
      Stage.Run run =
          stage.start(
              Map.of("JDK_JAVA_OPTIONS", "-Xmx256m", "QUEUE_AUTOSCALE_CONFIG", ""),
              "simulate",
              trace.toString(),
              "--json");
      await().atMost(ofMinutes(5)).until(() -> !run.process().isAlive());
      assertThat(run.json().path("jobs").asInt()).isEqualTo(10_000_000);
    }
  }
}
