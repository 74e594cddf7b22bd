package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.bootstrap.measure.Timings;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.LocalRedis;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures the built jar, started by its launcher. */
class DaemonRun {
  private static final int WARM_UP_SECONDS = Integer.getInteger("footprint.warmUp", 120);
  private static final int SECONDS = Integer.getInteger("footprint.seconds", 60);

  private final Random random = new Random(1);
  private final Map<String, Stage.Run> managers = new HashMap<>();
  private LocalRedis redis;
  private Stage stage;

  @BeforeEach
  void open(@TempDir Path directory, @TempDir Path data) {
    redis = new LocalRedis(data);
    stage = new Stage(directory, "127.0.0.1", redis.port);
  }

  @AfterEach
  void close() {
    stage.close();
    redis.close();
  }

  private static String queues(int count, IntFunction<String> settings) {
    return IntStream.range(1, count)
        .mapToObj(i -> "  q" + i + ": " + settings.apply(i) + "\n")
        .collect(joining());
  }

  private void join(String id) throws IOException {
    managers.put(
        id,
        stage
            .start(
                Map.of(
                    "QUEUE_AUTOSCALE_CLUSTER_ENABLED",
                    "true",
                    "HOST_NAME",
                    id,
                    "QUEUE_AUTOSCALE_MANAGER_ID",
                    id),
                "run")
            .logs("joined"));
  }

  /** Half of the queues have a worker, and 25 jobs a second pass through those. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void footprint(boolean http) throws Exception {
    stage.configure(
        "{workers: {min: 0}}",
        queues(100, i -> i <= 50 ? "{workers: {min: 1, max: 1}}" : "{workers: {min: 0}}")
            + (http ? "http: {listen: \"127.0.0.1:0\"}" : ""));
    Stage.Run manager = stage.start("run");
    long pid = manager.process().pid();
    stage.awaitWorkers(50);
    double cpuBefore = 0;
    long start = 0;
    for (int second = 0; second < WARM_UP_SECONDS + SECONDS; second++) {
      if (second == WARM_UP_SECONDS) {
        cpuBefore = Proc.stat(pid).orElseThrow().ownCpuSeconds();
        start = System.nanoTime();
      }
      if (http && second % 15 == 0) {
        manager.get("/metrics", "");
      }
      random.ints(25, 1, 51).forEach(queue -> stage.push("q" + queue, 1, 0.5));
      Thread.sleep(1000);
    }
    double percent =
        100
            * (Proc.stat(pid).orElseThrow().ownCpuSeconds() - cpuBefore)
            / ((System.nanoTime() - start) / 1e9);
    String status = Files.readString(Path.of("/proc/" + pid + "/status"));
    System.out.printf(
        "footprint%s: %.1f%% of a core, %d MB resident, %d MB at most%n",
        http ? " with HTTP, scraped every 15 s" : "",
        percent,
        megabytes(status, "VmRSS"),
        megabytes(status, "VmHWM"));
    stage.awaitEveryJobDoneOnce();
  }

  /** From the push to the job's start, so the worker's boot is in it. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void firstJobOnAQueueAtZero(int hosts) throws Exception {
    stage.configure("{workers: {min: 0}}", queues(41, i -> "{workers: {min: 0}}"));
    if (hosts == 1) {
      stage.start("run").logs("managing");
    } else {
      for (int host = 0; host < hosts; host++) {
        join("h" + host);
      }
    }
    Thread.sleep(5000);
    Timings waits = new Timings();
    for (int queue = 1; queue <= 40; queue++) {
      Thread.sleep(random.nextInt(1000));
      double pushedAt = System.currentTimeMillis();
      stage.push("q" + queue, 1, 0);
      stage.awaitStarted(queue);
      waits.add(1000 * stage.startedAt(queue - 1) - pushedAt);
    }
    stage.awaitEveryJobDoneOnce();
    System.out.printf("first job with %d manager(s), ms: %s%n", hosts, waits);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL", "STOP"})
  void failover(String signal) throws Exception {
    stage.configure("{workers: {min: 3, max: 6}}", "");
    for (String id : List.of("a", "b", "c")) {
      join(id);
    }
    RedisCommands<String, String> client = redis.client();
    Timings gaps = new Timings();
    for (int round = 0; round < 3; round++) {
      stage.push(40, 1);
      Thread.sleep(5000 + random.nextInt(1000));
      String leader = client.hget("queue-autoscale:{stage}:lease", "id");
      gaps.add(
          Timings.millis(
              () -> {
                managers.get(leader).signal(signal);
                await()
                    .atMost(Stage.PATIENCE)
                    .pollInterval(ofMillis(10))
                    .until(
                        () ->
                            Optional.ofNullable(client.hget("queue-autoscale:{stage}:lease", "id"))
                                .filter(id -> !id.equals(leader))
                                .isPresent());
              }));
      if (signal.equals("STOP")) {
        managers.get(leader).signal("CONT");
      } else {
        managers.get(leader).exitCode();
        join(leader);
      }
    }
    stage.awaitEveryJobDoneOnce();
    System.out.printf("failover after SIG%s, ms: %s%n", signal, gaps);
  }

  private static long megabytes(String status, String name) {
    return Long.parseLong(status.replaceFirst("(?s).*" + name + ":\\s*(\\d+).*", "$1")) / 1024;
  }
}
