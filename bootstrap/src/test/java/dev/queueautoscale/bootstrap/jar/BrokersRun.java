package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.queueautoscale.brokers.testing.LocalRabbit;
import dev.queueautoscale.brokers.testing.LocalSqs;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures the built jar on real brokers. */
class BrokersRun {
  private static final int JOBS = 600;
  private static final int JOB_SECONDS = 2;
  private static final int SLA_SECONDS = 120;
  private static final int QUEUES = 1000;

  /** The batch comes at two places in the pause between idle polls. */
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @ValueSource(ints = {0, 10})
  void aBatchBehindCountsThatAre30SecondsLate(
      int offset, @TempDir Path directory, @TempDir Path data) throws Exception {
    try (LocalRedis redis = new LocalRedis(data);
        LocalSqs sqs = new LocalSqs(data, false);
        LaggingSqs proxy = new LaggingSqs(sqs, "jobs", ofSeconds(30));
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      Path log = directory.resolve("jobs");
      stage.write(
          """
          app: stage
          state_dir: state
          connections:
            main: {driver: sqs, endpoint: "%s", command: ["%s", "{queue}"], env: {SQS_URL: "%s", JOB_LOG: "%s"}}
          queues:
            jobs: {sla: {target_seconds: %d}, workers: {min: 0, max: 50}}
          limits: {max_cpu_percent: 1000}
          """
              .formatted(proxy.url(), App.APPS.resolve("sqs/work"), sqs.url(), log, SLA_SECONDS));
      Stage.Run manager = stage.start(LocalSqs.ENVIRONMENT, "run").logs("managing");
      await().atMost(Stage.PATIENCE).until(() -> proxy.requests.get() >= 2);
      Thread.sleep(1000L * offset);
      sqs.send("jobs", JOBS, 0, JOB_SECONDS + " " + System.currentTimeMillis() / 1000.0);
      double paid = 0;
      int peak = 0;
      Instant giveUpAt = Instant.now().plus(ofMinutes(10));
      for (int workers = 0; (workers > 0 || peak == 0) && Instant.now().isBefore(giveUpAt); ) {
        long start = System.nanoTime();
        Thread.sleep(500);
        workers = stage.workers().size();
        peak = Math.max(peak, workers);
        paid += workers * (System.nanoTime() - start) / 1e9;
      }
      List<String[]> jobs = Stage.read(log).lines().map(line -> line.split(" ")).toList();
      double[] waits =
          jobs.stream()
              .mapToDouble(job -> Double.parseDouble(job[2]) - Double.parseDouble(job[1]))
              .toArray();
      double onTime =
          100.0 * Arrays.stream(waits).filter(wait -> wait <= SLA_SECONDS).count() / JOBS;
      double cost = paid / JOBS / JOB_SECONDS;
      System.out.printf(
          "SQS 30 s late: %.1f%% on time, longest wait %.0f s, cost %.2f, at most %d workers, %s%n",
          onTime, Arrays.stream(waits).max().orElseThrow(), cost, peak, resident(manager));
      assertThat(jobs).hasSize(JOBS).map(job -> job[0]).doesNotHaveDuplicates();
      assertThat(onTime).as(manager::err).isGreaterThanOrEqualTo(95);
      assertThat(cost).as(manager::err).isLessThan(2);
    }
  }

  @Test
  void aThousandRabbitMqQueues(@TempDir Path directory, @TempDir Path data) throws Exception {
    try (LocalRedis redis = new LocalRedis(data);
        LocalRabbit rabbit = new LocalRabbit(data);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      String url = rabbit.vhost("shop");
      ConnectionFactory factory = new ConnectionFactory();
      factory.setUri(url);
      try (Connection app = factory.newConnection()) {
        Channel channel = app.createChannel();
        for (int i = 0; i < QUEUES; i++) {
          channel.queueDeclare("q" + i, false, false, false, Map.of());
          channel.basicPublish("", "q" + i, null, new byte[100]);
        }
      }
      for (String keys : List.of(", management_url: \"" + rabbit.managementUrl() + "\"", "")) {
        stage.write(
            "app: stage\nstate_dir: state\nconnections:\n  main: {driver: rabbitmq, url: \"%s\"%s, command: [sleep, \"{queue}\"]}\nqueues:\n%s"
                .formatted(
                    url,
                    keys,
                    IntStream.range(0, QUEUES)
                        .mapToObj(i -> "  q" + i + ": {workers: {min: 0}}\n")
                        .collect(joining())));
        Path recording = directory.resolve("recording-" + keys.length());
        Stage.Run manager = stage.start("run", "--dry-run", "--record", recording.toString());
        await()
            .atMost(Stage.PATIENCE)
            .until(() -> Files.exists(recording) && Files.size(recording) > 0);
        Thread.sleep(60_000);
        String resident = resident(manager);
        manager.signal("TERM").finished();
        System.out.printf(
            "%d queues %s the management API: %s, %s%n",
            QUEUES, keys.isEmpty() ? "without" : "by", ticks(recording), resident);
      }
    }
  }

  /** Of the last 40. */
  private static String ticks(Path recording) throws IOException {
    List<JsonNode> all = new ArrayList<>();
    for (String line : Files.readAllLines(recording)) {
      if (line.contains("\"q999\"")) {
        all.add(new ObjectMapper().readTree(line));
      }
    }
    List<JsonNode> last = all.subList(all.size() - 41, all.size());
    DoubleSummaryStatistics gaps =
        IntStream.range(1, last.size())
            .mapToDouble(
                i -> last.get(i).get("at").asDouble() - last.get(i - 1).get("at").asDouble())
            .summaryStatistics();
    return "a tick every %.2f s, at most %.2f s, %d of 40 with a reading"
        .formatted(
            gaps.getAverage(),
            gaps.getMax(),
            last.stream().skip(1).filter(line -> line.path("backlog").asInt() == 1).count());
  }

  private static String resident(Stage.Run manager) {
    String status = Proc.text(manager.process().pid(), "status");
    return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024
        + " MB resident";
  }
}
