package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.brokers.testing.LocalRabbit;
import dev.queueautoscale.brokers.testing.LocalSqs;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Celery's and Symfony's own producers and workers on real brokers, all under one manager. */
@Tag("frameworks")
class BrokersIT {
  private static final int SLA_SECONDS = 15;
  private static final int LONG_JOB_SECONDS = 30;
  private static final int DELAY_SECONDS = 30;
  private static final int BURST = 16;

  /** A connection, with the queues NAME-work and NAME-later. */
  private record Case(String name, String app, String keys, Map<String, String> environment) {
    String work() {
      return name + "-work";
    }

    String later() {
      return name + "-later";
    }
  }

  private final Map<String, Integer> produced = new HashMap<>();
  private List<Case> cases;
  private Stage stage;
  private Stage.Run manager;

  @Test
  void everyJobRunsOnceFromNoWorkersBackToNone(
      @TempDir Path directory, @TempDir Path data, @TempDir Path unused) throws Exception {
    try (LocalRedis redis = new LocalRedis(unused);
        LocalSqs sqs = new LocalSqs(data, true);
        LocalRabbit rabbit = new LocalRabbit(data);
        Stage opened = new Stage(directory, "127.0.0.1", redis.port)) {
      stage = opened;
      configure(rabbit, sqs);
      manager = stage.start(LocalSqs.ENVIRONMENT, "run").logs("managing");
      assertThat(stage.workers()).isEmpty();

      produce(Case::later, 1, 0.1, DELAY_SECONDS);
      scaleUpAndDownAroundALongJob();
      for (Case each : cases) {
        awaitDone(each.later());
        String[] job = done(each.later()).get(0);
        assertThat(Double.parseDouble(job[2]) - Double.parseDouble(job[1]) - DELAY_SECONDS)
            .as(each.name)
            .isBetween(-1.0, (double) SLA_SECONDS);
        // Without the management API, it takes one stop to learn that a worker holds a task.
        assertThat(manager.err().lines().filter(line -> line.contains(each.later() + ": 0 -> ")))
            .as(manager::err)
            .hasSizeLessThanOrEqualTo(each.name.equals("amqp") ? 2 : 1);
      }

      restartWhileJobsWait(rabbit, sqs);
      await()
          .atMost(Stage.PATIENCE.multipliedBy(3))
          .pollInterval(ofMillis(500))
          .untilAsserted(() -> assertThat(stage.workers()).as(manager::err).isEmpty());
      assertThat(manager.signal("TERM").finished().err())
          .doesNotContain(LocalRabbit.PASSWORD, "s3cret", "killed");
      produced.forEach(
          (queue, jobs) -> {
            assertThat(done(queue))
                .as(queue)
                .hasSize(jobs)
                .map(job -> job[0])
                .doesNotHaveDuplicates();
            assertThat(Stage.read(log(queue + ".started")).lines()).as(queue).hasSize(jobs);
          });
    }
  }

  private void configure(LocalRabbit rabbit, LocalSqs sqs) throws IOException {
    String url = rabbit.vhost("shop");
    String amqp = "url: \"" + url + "\"";
    String api = amqp + ", management_url: \"" + rabbit.managementUrl() + "\"";
    String sqsUrl = "sqs://127.0.0.1:" + sqs.port;
    cases =
        List.of(
            new Case("api", "celery", api, Map.of("BROKER_URL", url, "ACKS_LATE", "1")),
            new Case("amqp", "celery", amqp, Map.of("BROKER_URL", url)),
            new Case("php", "symfony", api, Map.of("MESSENGER_TRANSPORT_DSN", url)),
            new Case("sqs", "celery", "url: \"" + sqsUrl + "\"", Map.of("BROKER_URL", sqsUrl)));
    sqs.queue("sqs-work");
    sqs.queue("sqs-later");
    StringBuilder connections = new StringBuilder();
    StringBuilder queues = new StringBuilder();
    for (Case each : cases) {
      Map<String, String> variables = new HashMap<>(each.environment);
      variables.put("JOB_LOG", log("{queue}").toString());
      connections.append(
          "  %s: {driver: %s, %s, command: [\"%s\", \"{queue}\"%s], env: %s}\n"
              .formatted(
                  each.name,
                  each.app,
                  each.keys,
                  App.APPS.resolve(each.app).resolve("work"),
                  each.app.equals("celery") ? ", --prefetch-multiplier=1, --without-mingle" : "",
                  new ObjectMapper().writeValueAsString(variables)));
      queues.append(
          "  %s: {connection: %s}\n  %s: {connection: %2$s}\n"
              .formatted(each.work(), each.name, each.later()));
    }
    stage.write(
        """
        app: stage
        state_dir: state
        sla_defaults: {sla: {target_seconds: %d}, workers: {min: 0, max: 3, linger_seconds: 1}}
        limits: {max_cpu_percent: 1000}
        connections:
        %squeues:
        %s"""
            .formatted(SLA_SECONDS, connections, queues));
  }

  private void scaleUpAndDownAroundALongJob() throws IOException {
    produce(Case::work, 1, LONG_JOB_SECONDS, 0);
    until(() -> cases.stream().allMatch(each -> Files.exists(log(each.work() + ".started"))));
    produce(Case::work, BURST, 0.5, 0);
    cases.forEach(each -> awaitDone(each.work()));
    for (Case each : cases) {
      until(
          () -> Pattern.compile(each.work() + ": (3 -> |2 -> [01])").matcher(manager.err()).find());
      // Celery's forks showed the job, so its worker was not among those that were stopped.
      assertThat(manager.err())
          .doesNotContainPattern(
              "(?s)(\\["
                  + each.work()
                  + " \\d+]) worker: Warm shutdown.*\\1[^\n]*succeeded in "
                  + LONG_JOB_SECONDS);
    }
  }

  /** The pause stops workers in mid-job, and the last on SQS with a poll open. */
  private void restartWhileJobsWait(LocalRabbit rabbit, LocalSqs sqs) throws IOException {
    produce(Case::work, 1, 5, 0);
    until(
        () ->
            cases.stream()
                .allMatch(
                    each ->
                        Stage.read(log(each.work() + ".started")).lines().count()
                            == produced.get(each.work())));
    stage.start(LocalSqs.ENVIRONMENT, "pause", "--wait").finished();
    produce(Case::work, 3, 0.1, 0);
    rabbit.stop();
    sqs.stop();
    for (Case each : cases) {
      await()
          .atMost(Stage.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(manager.err())
                      .containsPattern(each.work() + ": can't read the queue"));
    }
    stage.start(LocalSqs.ENVIRONMENT, "resume").finished();
    sqs.start();
    rabbit.start();
    cases.forEach(each -> awaitDone(each.work()));
  }

  private void produce(Function<Case, String> queue, int jobs, double seconds, int delay)
      throws IOException {
    List<Process> producers = new ArrayList<>();
    for (Case each : cases) {
      produced.merge(queue.apply(each), jobs, Integer::sum);
      ProcessBuilder producer =
          new ProcessBuilder(
                  App.APPS.resolve(each.app).resolve("produce").toString(),
                  queue.apply(each),
                  "" + jobs,
                  "" + seconds,
                  "" + delay)
              .redirectErrorStream(true);
      producer.environment().putAll(LocalSqs.ENVIRONMENT);
      producer.environment().putAll(each.environment);
      producers.add(producer.start());
    }
    for (Process producer : producers) {
      App.finished(producer);
    }
  }

  private void awaitDone(String queue) {
    until(() -> done(queue).size() >= produced.get(queue));
  }

  private void until(BooleanSupplier condition) {
    await()
        .atMost(Stage.PATIENCE.plusSeconds(LONG_JOB_SECONDS))
        .pollInterval(ofMillis(500))
        .untilAsserted(() -> assertThat(condition.getAsBoolean()).as(manager::err).isTrue());
  }

  private Path log(String name) {
    return stage.directory.resolve("jobs-" + name);
  }

  private List<String[]> done(String queue) {
    return Stage.read(log(queue)).lines().map(line -> line.split(" ")).toList();
  }
}
