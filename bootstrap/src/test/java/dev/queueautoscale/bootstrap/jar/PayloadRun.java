package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.bootstrap.measure.Timings;
import dev.queueautoscale.drivers.bullmq.BullMqLayout;
import dev.queueautoscale.drivers.celery.CeleryDriver;
import dev.queueautoscale.drivers.celery.CeleryLayout;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.drivers.laravel.redis.LaravelLayout;
import dev.queueautoscale.drivers.redislist.ListLayout;
import dev.queueautoscale.drivers.redisstream.StreamLayout;
import dev.queueautoscale.drivers.rq.RqLayout;
import dev.queueautoscale.drivers.sidekiq.SidekiqLayout;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.RedisSource;
import dev.queueautoscale.redis.testing.LocalRedis;
import io.lettuce.core.Consumer;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What large jobs cost the user's Redis, and the manager. */
class PayloadRun {
  private static final int SECONDS = 20;
  private static final Pattern STATISTIC = Pattern.compile("(\\w+):\\s*([\\d.]+)");

  private final Random random = new Random(1);
  private LocalRedis server;
  private RedisCommands<String, String> redis;
  private Stage stage;
  private String filler = "";
  private long ids;

  @BeforeEach
  void open(@TempDir Path directory) {
    server =
        new LocalRedis(
            directory, "--slowlog-log-slower-than", "200", "--slowlog-max-len", "100000");
    redis = server.client();
    stage = new Stage(directory, "127.0.0.1", server.port);
  }

  @AfterEach
  void close() {
    stage.close();
    server.close();
  }

  private static QueueLayout layout(String driver) {
    return switch (driver) {
      case "redis-list" -> new ListLayout(ListLayout.Head.LEFT);
      case "redis-stream" -> new StreamLayout("");
      case "laravel-redis" ->
          new LaravelLayout(
              List.of("laravel_database_"),
              new PauseKeys(List.of("cache_"), List.of("redis"), true),
              false);
      case "sidekiq" -> new SidekiqLayout("", false);
      case "celery" ->
          new CeleryLayout("", CeleryDriver.USUAL_SEPARATOR, CeleryDriver.USUAL_STEPS, false);
      case "bullmq" -> new BullMqLayout("bull");
      default -> new RqLayout();
    };
  }

  /**
   * 50 queues, of which some turn over before each read, with jobs in every place that a driver
   * looks at.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis-list",
        "redis-stream",
        "laravel-redis",
        "sidekiq",
        "celery",
        "bullmq",
        "rq"
      })
  void longestScript(String driver) {
    StringBuilder figures = new StringBuilder();
    List<String> queues = IntStream.range(0, 50).mapToObj(i -> "q" + i).toList();
    for (int bytes : List.of(1000, 100_000, 1_000_000)) {
      redis.flushall();
      fillWith(bytes);
      int depth = Math.min(2000, 40_000_000 / bytes);
      for (String queue : queues) {
        push(driver, queue, queue.equals("q0") ? depth : 2);
        elsewhere(driver, queue, queue.equals("q0") ? depth : 1);
      }
      Timings scripts = new Timings();
      try (QueueSource source =
          new RedisSource(RedisUrl.parse(server.url()), layout(driver), InstantSource.system())) {
        for (int second = 0; second < SECONDS; second++) {
          for (String queue : queues.subList(0, 3)) {
            int jobs = queue.equals("q0") ? depth / 10 : 1;
            take(driver, queue, jobs);
            push(driver, queue, jobs);
          }
          redis.slowlogReset();
          Instant now = Instant.EPOCH.plusSeconds(second);
          assertThat(source.read(queues, now).values())
              .allMatch(
                  result -> result instanceof ReadResult.Seen seen && seen.reading().backlog() > 0);
          source.discover(List.of("*"), now);
          scripts.add(
              redis.slowlogGet(100_000).stream()
                      .mapToLong(entry -> (Long) ((List<?>) entry).get(2))
                      .max()
                      .orElse(0)
                  / 1000.0);
        }
      }
      figures.append("; at %d KB %s".formatted(bytes / 1000, scripts));
    }
    System.out.printf("ms of a read's longest script, %s%s%n", driver, figures);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis-list",
        "redis-stream",
        "laravel-redis",
        "sidekiq",
        "celery",
        "bullmq",
        "rq"
      })
  void aThousandQueuesOfLargeJobs(String driver) throws Exception {
    fillWith(100_000);
    StringBuilder queues = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      push(driver, "q" + i, 2);
      queues.append("  q" + i + ": {}\n");
    }
    stage.write(
        """
        app: stage
        state_dir: state
        connections: {main: {driver: %s, url: "%s", command: [sh, -c, "exec sleep 600", "{queue}"]}}
        limits: {max_cpu_percent: 1000, max_workers: 4}
        queues:
        %s"""
            .formatted(driver, server.url(), queues));
    Stage.Run manager = stage.start("run").logs("managing");
    Thread.sleep(5000);
    Map<String, Double> before = statistics(redis.info());
    Thread.sleep(1000L * SECONDS);
    Map<String, Double> after = statistics(redis.info());
    ToDoubleFunction<String> perSecond = name -> (after.get(name) - before.get(name)) / SECONDS;
    assertThat(stage.start("status", "--json").json().get("workloads"))
        .hasSize(1000)
        .allMatch(workload -> workload.get("pending").asInt() == 2);
    System.out.printf(
        "1,000 queues of 100 KB jobs, %s: at most %.0f MB resident, %.2f MB/s of traffic, %.1f%% of Redis's core%n",
        driver,
        statistics(Files.readString(Path.of("/proc/" + manager.process().pid() + "/status")))
                .get("VmHWM")
            / 1024,
        (perSecond.applyAsDouble("total_net_input_bytes")
                + perSecond.applyAsDouble("total_net_output_bytes"))
            / 1e6,
        100 * (perSecond.applyAsDouble("used_cpu_sys") + perSecond.applyAsDouble("used_cpu_user")));
  }

  private static Map<String, Double> statistics(String text) {
    return STATISTIC
        .matcher(text)
        .results()
        .filter(line -> line.group(2).matches("\\d+(\\.\\d+)?"))
        .collect(
            Collectors.toMap(
                line -> line.group(1),
                line -> Double.valueOf(line.group(2)),
                (first, later) -> first));
  }

  private void fillWith(int bytes) {
    byte[] noise = new byte[bytes * 3 / 4];
    random.nextBytes(noise);
    filler = Base64.getEncoder().encodeToString(noise);
  }

  /** With the fields of every framework that keeps its jobs as JSON. */
  private String job(String queue) {
    long now = Instant.now().getEpochSecond();
    return """
        {"uuid":"%1$s","queue":"%2$s","args":["%3$s"],"jid":"%1$s","task":"work","eta":null,"delivery_tag":"%1$s",\
        "createdAt":%4$s,"enqueued_at":%4$s,"failed_at":%4$s,"retry_count":0,"attempts":2}"""
        .formatted(new UUID(random.nextLong(), ++ids), queue, filler, now);
  }

  private void push(String driver, String queue, int jobs) {
    String key = layout(driver).keys(queue).get(0);
    for (int i = 0; i < jobs; i++) {
      String job = job(queue);
      switch (driver) {
        case "redis-stream" -> redis.xadd(key, "job", job);
        case "sidekiq", "celery" -> redis.lpush(key, job);
        case "bullmq" -> {
          redis.hset(
              "bull:" + queue + ":" + ids,
              Map.of("data", job, "opts", "{}", "timestamp", "" + System.currentTimeMillis()));
          redis.lpush(key, "" + ids);
        }
        case "rq" -> {
          redis.hset("rq:job:" + ids, Map.of("data", job, "enqueued_at", Instant.now().toString()));
          redis.rpush(key, "" + ids);
        }
        default -> redis.rpush(key, job);
      }
    }
  }

  private void take(String driver, String queue, int jobs) {
    String key = layout(driver).keys(queue).get(0);
    switch (driver) {
      case "redis-stream" ->
          redis.xreadgroup(
              Consumer.from("workers", "w"),
              XReadArgs.Builder.count(jobs),
              XReadArgs.StreamOffset.lastConsumed(key));
      case "sidekiq", "celery" -> redis.rpop(key, jobs);
      case "bullmq" ->
          redis
              .rpop(key, jobs)
              .forEach(
                  id ->
                      redis.xadd(
                          "bull:" + queue + ":events",
                          "event",
                          "completed",
                          "returnvalue",
                          filler));
      default -> redis.lpop(key, jobs);
    }
    if (driver.equals("redis-stream")) {
      redis.xdel(key, redis.xadd(key, "job", "deleted"));
    }
  }

  private void elsewhere(String driver, String queue, int jobs) {
    String key = layout(driver).keys(queue).get(0);
    double now = (double) Instant.now().getEpochSecond();
    if (driver.equals("redis-stream")) {
      redis.xgroupCreate(XReadArgs.StreamOffset.from(key, "0"), "workers");
    }
    for (int i = 0; i < jobs; i++) {
      double due = now + (i % 2 == 0 ? -i : 600 + i);
      switch (driver) {
        case "laravel-redis" ->
            List.of(":delayed", ":reserved").forEach(set -> redis.zadd(key + set, due, job(queue)));
        case "sidekiq" ->
            List.of("schedule", "retry", "dead").forEach(set -> redis.zadd(set, due, job(queue)));
        case "celery" -> {
          redis.hset("unacked", "tag" + (ids + 1), "[" + job(queue) + ", \"\", \"" + queue + "\"]");
          redis.zadd("unacked_index", now, "tag" + ids);
          redis.lpush(key + CeleryDriver.USUAL_SEPARATOR + 3, job(queue));
        }
        default -> {}
      }
    }
  }
}
