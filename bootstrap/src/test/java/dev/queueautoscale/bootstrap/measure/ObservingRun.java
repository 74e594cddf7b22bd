package dev.queueautoscale.bootstrap.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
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
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What it takes to observe 1,000 Redis queues. */
class ObservingRun {
  private static final List<String> QUEUES =
      IntStream.range(0, 1000).mapToObj(i -> "queue-" + i).toList();

  private LocalRedis redis;

  @BeforeEach
  void open(@TempDir Path directory) {
    redis = new LocalRedis(directory);
  }

  @AfterEach
  void close() {
    redis.close();
  }

  static Stream<QueueLayout> layouts() {
    return Stream.of(
        new ListLayout(ListLayout.Head.LEFT),
        new StreamLayout(""),
        new LaravelLayout(
            List.of("a_database_", "a-database-"),
            new PauseKeys(
                List.of(
                    "a_database_a_cache_",
                    "a_database_a-cache-",
                    "a-database-a_cache_",
                    "a-database-a-cache-"),
                List.of("redis"),
                true),
            false),
        new SidekiqLayout("", false),
        new CeleryLayout("", CeleryDriver.USUAL_SEPARATOR, CeleryDriver.USUAL_STEPS, false),
        new BullMqLayout("bull"),
        new RqLayout());
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aTenthOfThemWithJobs(QueueLayout layout) throws IOException {
    RedisCommands<String, String> client = redis.client();
    for (String queue : QUEUES.subList(0, 100)) {
      String key = layout.keys(queue).get(0);
      if (layout instanceof StreamLayout) {
        IntStream.range(0, 50).forEach(i -> client.xadd(key, Map.of("job", "x".repeat(500))));
      } else {
        client.rpush(
            key,
            IntStream.range(0, 50)
                .mapToObj(
                    i ->
                        layout instanceof RqLayout || layout instanceof BullMqLayout
                            ? "" + (i + 1)
                            : "{\"delivery_tag\":" + i + ",\"body\":\"" + "x".repeat(500) + "\"}")
                .toArray(String[]::new));
      }
    }
    Timings tick = new Timings();
    try (QueueSource source =
        new RedisSource(RedisUrl.parse(redis.url()), layout, InstantSource.system())) {
      IntStream.range(0, 100).forEach(i -> source.read(QUEUES, Instant.now()));
      IntStream.range(0, 50)
          .forEach(i -> tick.add(Timings.millis(() -> source.read(QUEUES, Instant.now()))));
    }
    try (SlowLine line = new SlowLine(redis.port);
        QueueSource source =
            new RedisSource(RedisUrl.parse(line.url()), layout, InstantSource.system())) {
      assertThat(
              source.read(QUEUES, Instant.now()).values().stream()
                  .mapToLong(each -> ((ReadResult.Seen) each).reading().backlog())
                  .sum())
          .isEqualTo(5000);
      source.discover(List.of("*"), Instant.now());
      List<Long> reading = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        reading.add(
            (long) Timings.millis(() -> source.read(QUEUES, Instant.now())) / SlowLine.MILLIS);
      }
      Instant now = Instant.now();
      source.read(QUEUES, now);
      long discovering =
          (long) Timings.millis(() -> source.discover(List.of("*"), now)) / SlowLine.MILLIS;
      System.out.printf(
          "observing, %s: %s round trips in reads 2 to 6, and %d more with discovery; ms a read: %s%n",
          layout.getClass().getSimpleName(), reading, discovering, tick);
    }
  }

  @Test
  void idleListsBesideABarePipeline() {
    StatefulRedisConnection<String, String> bare = redis.client().getStatefulConnection();
    bare.setAutoFlushCommands(false);
    Timings ours = new Timings();
    Timings theirs = new Timings();
    try (QueueSource source =
        new RedisSource(
            RedisUrl.parse(redis.url()),
            new ListLayout(ListLayout.Head.LEFT),
            InstantSource.system())) {
      for (int round = 0; round < 1500; round++) {
        double read =
            Timings.millis(
                () -> assertThat(source.read(QUEUES, Instant.now())).hasSameSizeAs(QUEUES));
        double lengths =
            Timings.millis(
                () -> {
                  List<RedisFuture<Long>> replies =
                      QUEUES.stream().map(bare.async()::llen).toList();
                  bare.flushCommands();
                  replies.forEach(reply -> reply.toCompletableFuture().join());
                });
        if (round >= 1000) {
          ours.add(read);
          theirs.add(lengths);
        }
      }
    }
    System.out.printf(
        "observing, idle lists: %.2f ms against %.2f ms for a pipelined LLEN, %.2f times%n",
        ours.median(), theirs.median(), ours.median() / theirs.median());
  }
}
