package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Stops each framework's workers at random moments. {@code benchmarks/stops} runs it at full size.
 */
@Tag("frameworks")
class RandomStopsIT {
  private static final int STOPS = Integer.getInteger("stops.each", 8);
  private static final long SEED = Long.getLong("stops.seed", 1);
  private static final List<String> ONLY =
      List.of(System.getProperty("stops.only", String.join(",", App.NAMES)).split(",", -1));

  /** Jobs that trickle in can meet the windows that the manual names, which CI must not fail on. */
  private static final boolean TRICKLE = Boolean.getBoolean("stops.trickle");

  private static final String STATE = "state/stage";
  private static final int WORKERS = 2;
  private static final int THREADS = 4;
  private static final int BATCH = 200;

  /** A pool that is paused and resumed over and over. */
  private final class Pool {
    final String queue;
    final boolean loaded;
    final Set<String> stopped = new HashSet<>();
    boolean paused;
    Optional<Instant> stopAt = Optional.empty();
    Optional<Process> producer = Optional.empty();

    Pool(String queue) {
      this.queue = queue;
      this.loaded = queue.startsWith("loaded");
    }

    boolean through() {
      return stopped.size() * pools.size() >= STOPS;
    }

    void step(List<WorkerReport> workers) throws IOException {
      if (paused && workers.isEmpty()) {
        paused = false;
        stage.order(STATE, controls -> controls.resuming(queue));
      } else if (paused || through() || workers.size() < WORKERS) {
        return;
      } else if (stopAt.isEmpty()) {
        // Some stops come while a worker still boots.
        stopAt = Optional.of(Instant.now().plusMillis(random.nextInt(6000)));
      } else if (Instant.now().isAfter(stopAt.get())) {
        stage.order(STATE, controls -> controls.pausing(queue));
        workers.forEach(worker -> stopped.add(worker.identity()));
        paused = true;
        stopAt = Optional.empty();
      }
    }

    /**
     * An idle pool gets a job every second or two, a flowing one eight a second, and a loaded one
     * has a backlog.
     */
    void feed() throws IOException {
      boolean fed = TRICKLE || !queue.startsWith("idle");
      if (fed
          && producer.filter(Process::isAlive).isEmpty()
          && !through()
          && (!loaded || app.produced(queue) - app.done(queue).size() < BATCH / 2)) {
        finishProducing();
        producer =
            Optional.of(
                loaded
                    ? app.produce(queue, BATCH, queue.endsWith("many") ? 0.1 : 0.03, 0)
                    : queue.startsWith("idle")
                        ? app.produce(queue, 5, 0.03, 3)
                        : app.produce(queue, 50, 0.03, 0.25));
      }
    }

    void finishProducing() throws IOException {
      if (producer.isPresent()) {
        App.finished(producer.get());
      }
      producer = Optional.empty();
    }
  }

  private final Random random = new Random(SEED);
  private final List<Pool> pools =
      Stream.of("idle", "flowing", "loaded")
          .flatMap(load -> Stream.of(load + "-one", load + "-many"))
          .map(Pool::new)
          .toList();
  private Stage stage;
  private App app;

  static List<String> frameworks() {
    return ONLY;
  }

  @ParameterizedTest
  @MethodSource("frameworks")
  void noJobIsLostOrRunTwice(String name, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory)
      throws Exception {
    try (LocalRedis redis = new LocalRedis(directory);
        Stage opened = new Stage(directory, "127.0.0.1", redis.port)) {
      stage = opened;
      app = new App(name, redis.url() + "/0", directory);
      configure();
      Stage.Run manager = stage.start("run").logs("managing");
      Instant deadline = Instant.now().plus(ofMinutes(3)).plusSeconds(10L * STOPS);
      while (pools.stream().anyMatch(pool -> !pool.through() || pool.paused)) {
        assertThat(Instant.now()).as(manager::err).isBefore(deadline);
        List<WorkerReport> workers = stage.listed(STATE);
        for (Pool pool : pools) {
          pool.feed();
          pool.step(
              workers.stream().filter(worker -> worker.workload().equals(pool.queue)).toList());
        }
      }
      for (Pool pool : pools) {
        pool.finishProducing();
      }
      try {
        await()
            .atMost(ofMinutes(2))
            .until(
                () ->
                    pools.stream()
                        .allMatch(
                            pool ->
                                Set.copyOf(app.done(pool.queue)).size()
                                    >= app.produced(pool.queue)));
      } finally {
        manager.signal("TERM").finished();
        pools.forEach(this::report);
      }
      pools.forEach(pool -> app.assertEachJobRanOnce(pool.queue));
    }
  }

  private void report(Pool pool) {
    int produced = app.produced(pool.queue);
    long distinct = app.done(pool.queue).stream().distinct().count();
    System.out.printf(
        "stops: %-8s %-13s %4d stops, %6d jobs, %d lost, %d begun twice%n",
        app.name,
        pool.queue,
        pool.stopped.size(),
        produced,
        produced - distinct,
        Math.max(0, app.started(pool.queue).size() - distinct));
  }

  /** Laravel and RQ have no threads, so their "many" is as their "one". */
  private void configure() throws IOException {
    String work = "command: [\"" + App.APPS.resolve(app.name).resolve("work") + "\", \"{queue}\"";
    String one = app.name.equals("laravel") ? work + ", --sleep=1]" : work + "]";
    String many =
        switch (app.name) {
          case "sidekiq", "celery" -> work + ", -c, " + THREADS + "]";
          case "bullmq" ->
              one + ", env: {THREADS: " + THREADS + "}, workers: {concurrency: " + THREADS + "}";
          default -> one;
        };
    stage.write(
        """
        app: stage
        state_dir: state
        limits: {max_cpu_percent: 1000}
        sla_defaults: {workers: {min: %1$d, max: %1$d}}
        connections: {%2$s}
        queues: {idle-one: {%3$s}, flowing-one: {%3$s}, loaded-one: {%3$s}, idle-many: {%4$s}, flowing-many: {%4$s}, loaded-many: {%4$s}}
        """
            .formatted(WORKERS, app.connection(), one, many));
  }
}
