package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real workers with room for 10: a queue with an SLA of 10 s, and an import of 5,000 jobs. */
class ImportRun {
  private static final int SLA_SECONDS = 10;
  private static final int LEAD_SECONDS = 30;
  private static final int WATCHED_SECONDS = 300;

  /** By then the import has had the time to grow. */
  private static final int GROWN_SECONDS = 10;

  private static final int IMPORT_JOBS = 5000;

  /** They keep four workers busy on average. */
  private static final double JOBS_A_SECOND = 2;

  private static final double JOB_SECONDS = 2;

  @TempDir Path directory;
  @TempDir Path data;

  @Test
  void ofShortJobs() throws Exception {
    theUrgentQueueStaysOnTimeAndTheImportKeepsWorking(2);
  }

  @Test
  void ofLongJobs() throws Exception {
    theUrgentQueueStaysOnTimeAndTheImportKeepsWorking(60);
  }

  private void theUrgentQueueStaysOnTimeAndTheImportKeepsWorking(int importSeconds)
      throws Exception {
    try (LocalRedis redis = new LocalRedis(data);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      stage.configure(
          "{sla: {target_seconds: %d}, workers: {max: 20}}".formatted(SLA_SECONDS),
          "  import: {profile: background, workers: {max: 50}}\n"
              + "limits: {max_workers: 10, max_cpu_percent: 1000}");
      stage.start("run").logs("managing");

      Random random = new Random(1);
      double start = now();
      pushUrgent(stage, random, start + LEAD_SECONDS, () -> {});
      stage.push("import", IMPORT_JOBS, importSeconds);
      IntSummaryStatistics kept = new IntSummaryStatistics();
      Map<Integer, Double> pushedAt =
          pushUrgent(
              stage,
              random,
              start + LEAD_SECONDS + WATCHED_SECONDS,
              () -> {
                if (now() > start + LEAD_SECONDS + GROWN_SECONDS) {
                  kept.accept(workersOfImport(stage));
                }
              });
      System.out.print(stage.start("explain", "import").finished().out());
      await()
          .atMost(Stage.PATIENCE)
          .until(() -> stage.journal("start").containsAll(pushedAt.keySet()));

      double[] waits =
          pushedAt.entrySet().stream()
              .mapToDouble(job -> stage.startedAt(job.getKey()) - job.getValue())
              .toArray();
      long late = DoubleStream.of(waits).filter(wait -> wait > SLA_SECONDS).count();
      System.out.printf(
          "import jobs of %d s: %d of %d urgent jobs late, the longest wait %.1f s; the import had %.1f workers (%d to %d)%n",
          importSeconds,
          late,
          waits.length,
          DoubleStream.of(waits).max().orElseThrow(),
          kept.getAverage(),
          kept.getMin(),
          kept.getMax());
      assertThat((double) late).isLessThan(0.01 * waits.length);
      assertThat(kept.getMin()).isGreaterThanOrEqualTo(3);
    }
  }

  /** At random moments {@code until} then. Returns when each job was pushed, by its id. */
  private static Map<Integer, Double> pushUrgent(
      Stage stage, Random random, double until, Runnable afterEach) throws InterruptedException {
    Map<Integer, Double> pushedAt = new HashMap<>();
    for (double at = now(); at < until; at -= Math.log(1 - random.nextDouble()) / JOBS_A_SECOND) {
      Thread.sleep((long) Math.max(0, 1000 * (at - now())));
      pushedAt.put(stage.pushed(), now());
      stage.push(1, JOB_SECONDS);
      afterEach.run();
    }
    return pushedAt;
  }

  private static int workersOfImport(Stage stage) {
    return (int)
        stage.workers().stream().filter(pid -> Proc.commandLine(pid).contains("import")).count();
  }

  private static double now() {
    return (double) System.currentTimeMillis() / 1000;
  }
}
