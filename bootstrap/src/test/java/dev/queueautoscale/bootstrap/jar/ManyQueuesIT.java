package dev.queueautoscale.bootstrap.jar;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.redis.testing.SharedRedis;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * HTTP with very many queues, whose summary passes through Redis, in the heap that the launcher
 * allows.
 */
class ManyQueuesIT {
  private static final int QUEUES = 10_000;

  /** On a busy machine Redis may time out, which is an answer of 503 and no fault. */
  private static Callable<Long> lines(Stage.Run manager, String path, String start) {
    return () ->
        await()
            .atMost(Stage.PATIENCE.multipliedBy(2))
            .ignoreExceptions()
            .until(
                () ->
                    manager
                        .get(path, "")
                        .lines()
                        .filter(line -> line.strip().startsWith(start))
                        .count(),
                count -> count > 0);
  }

  @Test
  void severalReadersAtOnceEachGetEveryQueue(@TempDir Path directory) throws Exception {
    SharedRedis redis = SharedRedis.emptied();
    ExecutorService readers = Executors.newCachedThreadPool();
    try (Stage stage = new Stage(directory, redis.host(), redis.port())) {
      stage.configure(
          "{}",
          IntStream.range(1, QUEUES).mapToObj(n -> "  q" + n + ": {}\n").collect(joining())
              + "sla_defaults: {workers: {min: 0}}\ncluster: {enabled: true}\nhttp: {listen: '127.0.0.1:0'}");
      Stage.Run manager = stage.start("run");
      await()
          .atMost(Stage.PATIENCE)
          .ignoreExceptions()
          .until(() -> manager.get("/api/workloads/jobs", "").contains("jobs"));

      // Different addresses, or they would share one answer.
      List<Future<Long>> counts =
          readers.invokeAll(
              List.of(
                  lines(manager, "/api/cluster?1", "\"member_queues\""),
                  lines(manager, "/api/cluster?2", "\"member_queues\""),
                  lines(manager, "/api/cluster?3", "\"member_queues\""),
                  lines(manager, "/metrics", "queue_autoscale_workers_target{")));
      for (Future<Long> count : counts) {
        assertThat(count.get()).isEqualTo(QUEUES);
      }
      manager.signal("TERM").finished();
    } finally {
      readers.shutdownNow();
    }
  }
}
