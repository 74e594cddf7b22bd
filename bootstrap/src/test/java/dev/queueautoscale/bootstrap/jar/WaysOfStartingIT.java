package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each real framework, started in each way that its users have, and stopped in mid-job. A way is a
 * queue.
 */
@Tag("frameworks")
class WaysOfStartingIT {
  private static final String STATE = "state/stage";
  private static final int JOBS = 3;
  private static final Duration PATIENCE = ofMinutes(3);

  /** Longer than runuser's patience, and than the ticks that a stop with several steps takes. */
  private static final Duration IN_MID_JOB = ofSeconds(4);

  private static final Map<String, String> WORKERS =
      Map.of(
          "laravel", "php artisan.php queue:work --sleep=1 --queue={queue}",
          "sidekiq", "sidekiq -r ./app.rb -e production -c 1 -q {queue}",
          "celery",
              "/usr/bin/python3 -B -m celery -A sleepapp worker -c 1 --without-mingle -Q {queue}",
          "bullmq", "node work {queue}",
          "rq", "/usr/bin/python3 -B /usr/bin/rq worker --with-scheduler {queue}");

  /**
   * By queue, the keys that start the worker, whose words stand for WORDS and whose line for LINE.
   */
  private static Map<String, String> ways(String name) {
    Map<String, String> ways = new LinkedHashMap<>();
    ways.put("direct", "command: [WORDS]");
    ways.put("exec", "command: [sh, -c, 'exec LINE']");
    ways.put("shell", "command: [sh, -c, 'LINE; echo ended']");
    ways.put("forwarding", "command: [bash, -c, 'LINE & trap \"kill $!\" TERM; wait; wait']");
    ways.put("npm", "command: [npm, start]");
    ways.put(
        "env",
        name.equals("sidekiq") ? "command: [bundle, exec, WORDS]" : "command: [env, A=1, WORDS]");
    String me = System.getProperty("user.name");
    ways.put("user", "command: [WORDS], nice: 1, user: " + (me.equals("root") ? "nobody" : me));
    if (!name.equals("bullmq")) {
      // Nothing tells a BullMQ worker from the job of a shell loop, which must get no signal.
      ways.put("trapping", "command: [sh, -c, 'trap \"echo bye\" TERM; LINE']");
    }
    return ways;
  }

  private Stage stage;
  private App app;
  private Set<String> queues;

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @ValueSource(strings = {"laravel", "sidekiq", "celery", "bullmq", "rq"})
  void theJobFinishesOnceAndNoOtherIsTakenAndNothingIsLeft(
      String name, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
    try (LocalRedis redis = new LocalRedis(directory);
        Stage opened = new Stage(directory, "127.0.0.1", redis.port)) {
      stage = opened;
      app = new App(name, redis.url() + "/0", directory);
      queues = ways(name).keySet();
      configure(redis.url());
      for (String queue : queues) {
        app.hold(queue, true);
        App.finished(app.produce(queue, JOBS, 0, 0));
      }
      Stage.Run manager = stage.start("run");

      stopInJob(1, Controls::pausingAll, manager);
      await()
          .atMost(PATIENCE)
          .untilAsserted(() -> assertThat(stage.workers()).as(manager::err).isEmpty());
      assertEach(queue -> assertThat(app.started(queue)).as(queue).hasSize(1));
      assertEach(queue -> assertThat(app.done(queue)).as(queue).hasSize(1));

      hold(true);
      stage.order(STATE, Controls::resumingAll);
      stopInJob(2, controls -> controls.restarting("deploy"), manager);
      await().atMost(PATIENCE).untilAsserted(() -> assertEach(app::assertEachJobRanOnce));
      assertEach(
          queue ->
              assertThat(app.started(queue)).as("the workers of " + queue).doesNotHaveDuplicates());

      assertThat(manager.signal("TERM").finished().err()).doesNotContain(" ERROR ", "exited with");
      await()
          .atMost(PATIENCE)
          .untilAsserted(() -> assertThat(stage.leftovers().map(Proc::commandLine)).isEmpty());
    }
  }

  private void stopInJob(int job, UnaryOperator<Controls> order, Stage.Run manager)
      throws IOException {
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertEach(
                    queue ->
                        assertThat(app.started(queue))
                            .as(() -> queue + "\n" + manager.err())
                            .hasSize(job)));
    if (app.name.equals("bullmq")) {
      // Its signal is held back until the queue has been read, which is slow on a busy machine.
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(stage.start("status", "--json").json().get("workloads"))
                      .hasSameSizeAs(queues)
                      .allMatch(workload -> workload.path("pending").asInt() == JOBS - job));
    }
    stage.order(STATE, order);
    await()
        .during(IN_MID_JOB)
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(stage.listed(STATE))
                    .as(manager::err)
                    .hasSameSizeAs(queues)
                    .allMatch(worker -> worker.state() == WorkerReport.State.DRAINING));
    hold(false);
  }

  private void hold(boolean holds) throws IOException {
    for (String queue : queues) {
      app.hold(queue, holds);
    }
  }

  private void assertEach(Consumer<String> assertion) {
    assertThat(queues).allSatisfy(assertion);
  }

  /** The app is copied to where another user can read it. */
  private void configure(String url) throws IOException {
    Path own = stage.directory.resolve("app");
    Files.setPosixFilePermissions(stage.directory, PosixFilePermissions.fromString("rwxr-xr-x"));
    copy(App.APPS.resolve(app.name), own);
    if (app.name.equals("bullmq")) {
      copy(App.NODE_MODULES, own.resolve("node_modules"));
    }
    String line = WORKERS.getOrDefault(app.name, "");
    Files.writeString(
        own.resolve("package.json"),
        "{\"scripts\": {\"start\": \"" + line.replace("{queue}", "npm") + "\"}}");
    Files.writeString(own.resolve("Gemfile"), "gem 'sidekiq'\n");
    StringBuilder config =
        new StringBuilder(
            """
        app: stage
        state_dir: state
        limits: {max_cpu_percent: 1000}
        sla_defaults: {workers: {min: 1, max: 1}, spawn_compensation: {fallback_seconds: 20}}
        connections: {%s}
        queues:
        """
                .formatted(app.connection()));
    String words = "'" + line.replace(" ", "', '") + "'";
    ways(app.name)
        .forEach(
            (queue, keys) ->
                config.append(
                    "  %s: {directory: app, env: {RQ_REDIS_URL: \"%s\", npm_config_update_notifier: 'false'}, %s}\n"
                        .formatted(
                            queue, url, keys.replace("WORDS", words).replace("LINE", line))));
    stage.write(config.toString());
  }

  private static void copy(Path from, Path to) throws IOException {
    App.finished(
        new ProcessBuilder("cp", "-r", from + "/.", to.toString())
            .redirectErrorStream(true)
            .start());
  }
}
