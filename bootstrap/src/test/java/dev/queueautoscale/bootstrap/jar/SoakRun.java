package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Half an hour of workers and queues that come and go. {@code benchmarks/soak} runs it. */
class SoakRun {
  private static final int MINUTES = Integer.getInteger("soak.minutes", 30);

  private record Sample(double heapMb, double threads, double descriptors) {}

  @Test
  void heapThreadsAndDescriptorsStayFlat(@TempDir Path directory, @TempDir Path data)
      throws Exception {
    try (LocalRedis redis = new LocalRedis(data);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      stage.configure(
          "{workers: {min: 4, max: 8, max_age_seconds: 10}}",
          """
            "tenant-*": {sla: {target_seconds: 5}, workers: {linger_seconds: 1}}
            brief: {command: [sh, -c, "echo hello; sleep 1"]}
            broken: {command: [sh, -c, "echo oops; exit 1"]}
          http: {listen: "127.0.0.1:0"}
          alerts: {webhook_url: "http://127.0.0.1:%d/", cooldown_seconds: 10}
          """
              .formatted(Ports.free()));
      Stage.Run manager =
          stage
              .start("run", "--record", directory + "/recording", "--record-max-mb", "8")
              .logs("managing");
      List<Sample> samples = new ArrayList<>();
      for (int second = 1; second <= 60 * MINUTES; second += 3) {
        stage.push("tenant-" + second, 3, 0.2);
        stage.push(3, 0.5);
        Thread.sleep(3000);
        if (second % 60 == 58) {
          manager.get("/metrics", "");
          samples.add(sample(manager.process().pid()));
          System.out.printf(
              "soak, minute %d: %s%n", samples.size(), samples.get(samples.size() - 1));
          if (samples.size() == 2) {
            // Early, since a reload also forgets the discovered queues.
            manager.signal("HUP").logs("reloaded");
          } else if (samples.size() % 3 == 0) {
            stage.start("restart").finished();
          }
        }
      }
      stage.awaitEveryJobDoneOnce();
      String log = manager.signal("TERM").finished().err();
      System.out.printf(
          "soak: %d queues discovered, %d forgotten, %d workers ready%n",
          count(log, ": discovered"),
          count(log, ": forgotten"),
          count(log, "] ready") + count(log, "] hello"));

      // Queues are forgotten after ten minutes, so the first half is the climb to a steady state.
      List<Sample> earlier = samples.subList(MINUTES / 2, 2 * MINUTES / 3);
      List<Sample> later = samples.subList(5 * MINUTES / 6, MINUTES);
      for (ToDoubleFunction<Sample> figure :
          List.<ToDoubleFunction<Sample>>of(Sample::heapMb, Sample::threads, Sample::descriptors)) {
        assertThat(later.stream().mapToDouble(figure).average().orElseThrow())
            .isLessThan(1.1 * earlier.stream().mapToDouble(figure).average().orElseThrow() + 1);
      }
    }
  }

  private static long count(String log, String text) {
    return log.lines().filter(line -> line.contains(text)).count();
  }

  /** The histogram counts only what is left after a full collection. */
  private static Sample sample(long pid) throws IOException {
    Process histogram =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                String.valueOf(pid),
                "GC.class_histogram")
            .start();
    String total =
        new String(histogram.getInputStream().readAllBytes(), UTF_8)
            .strip()
            .replaceFirst("(?s).*\\s", "");
    return new Sample(
        Math.round(Double.parseDouble(total) / (1 << 20) * 10) / 10.0,
        new File("/proc/" + pid + "/task").list().length,
        new File("/proc/" + pid + "/fd").list().length);
  }
}
