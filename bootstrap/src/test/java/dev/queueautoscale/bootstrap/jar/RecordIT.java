package dev.queueautoscale.bootstrap.jar;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.redis.testing.LocalRedis;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report against each real framework's own log of its jobs. One manager runs them all. */
@Tag("frameworks")
class RecordIT {
  private static final int SLA_SECONDS = 10;
  private static final int QUICK = 8;
  private static final int BATCH = 120;
  private static final int TRICKLE = 15;
  private static final int JOBS_A_SECOND = 4;
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  /** The time over which the manager averages the arrivals before a restart. */
  private static final int BATCH_SPREAD_SECONDS = 20;

  @TempDir Path directory;
  private final List<App> apps = new ArrayList<>();
  private final SoftAssertions softly = new SoftAssertions();

  @Test
  void everyFigureIsAsTrueAsItsMarkThroughABreachAndARestart() throws Exception {
    try (LocalRedis redis = new LocalRedis(directory);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      for (String name : App.NAMES) {
        apps.add(new App(name, redis.url() + "/" + apps.size(), directory));
      }
      stage.write(
          """
          app: stage
          state_dir: state
          connections: {%s}
          sla_defaults: {sla: {target_seconds: %d}, workers: {min: 2, max: 2}}
          queues: {%s}
          limits: {max_cpu_percent: 1000}
          http: {listen: "127.0.0.1:0"}
          """
              .formatted(
                  apps.stream().map(App::connection).collect(Collectors.joining(", ")),
                  SLA_SECONDS,
                  App.NAMES.stream()
                      .map("%1$s: {connection: %1$s}"::formatted)
                      .collect(Collectors.joining(", "))));
      Stage.Run first = stage.start("run");
      await().atMost(PATIENCE).ignoreExceptions().until(() -> observed(first));

      // Jobs that are taken at once, then a batch with more coming behind it.
      String calmFrom = quietMoment(first);
      finish(produce(QUICK, 0.05, 1));
      await().atMost(PATIENCE).until(this::allDone);
      String calmTo = quietMoment(first);
      finish(produce(BATCH, 0.5, 0));
      List<Process> trickle = produce(TRICKLE, 0.2, 2);
      first.logs("breached; a job has waited");
      Stage.Run second = stage.start("run", "--replace");
      first.finished();
      finish(trickle);
      await().atMost(PATIENCE).until(this::allDone);
      await().atMost(PATIENCE).ignoreExceptions().until(() -> observed(second));
      second.signal("USR1").finished();

      JsonNode report = stage.start("report", "--json").json();
      for (JsonNode workload : report.get("workloads")) {
        compare(workload, apps.get(App.NAMES.indexOf(workload.get("name").asText())));
      }
      softly.assertThat(report.get("workloads")).hasSize(apps.size());
      for (JsonNode calm :
          stage
              .start("report", "--json", "--since", calmFrom, "--until", calmTo)
              .json()
              .get("workloads")) {
        System.out.printf(
            "%s, while calm: %s, %s%n",
            calm.get("name").asText(),
            compare(calm, "done_jobs", QUICK),
            compare(calm, "arrivals", QUICK));
        if (calm.get("name").asText().equals("rq") && calm.get("unobserved_seconds").asInt() == 0) {
          // A tick that is a moment late costs so short a window its mark, but not its count.
          softly.assertThat(calm.get("done_jobs").asInt()).isEqualTo(QUICK);
        }
      }
      softly.assertAll();
    }
  }

  /** The edge of a step of the history, with a tick that saw no job on either side of it. */
  private static String quietMoment(Stage.Run manager) {
    Instant edge = Instant.ofEpochSecond((Instant.now().getEpochSecond() + 4) / 2 * 2);
    await()
        .atMost(PATIENCE)
        .until(() -> Instant.parse(summary(manager).get("generated_at").asText()).isAfter(edge));
    return edge.toString();
  }

  private static JsonNode summary(Stage.Run manager) throws IOException {
    return new ObjectMapper().readTree(manager.get("/api/cluster", ""));
  }

  /** Whether every queue has been read, and has nothing waiting or running. */
  private static boolean observed(Stage.Run manager) throws IOException {
    for (JsonNode each : summary(manager).get("workloads")) {
      if (each.at("/counts/totals/coverage/observed_ms").asLong() == 0
          || each.get("pending").asLong(1) + each.get("in_flight").asLong(0) > 0) {
        return false;
      }
    }
    return true;
  }

  private List<Process> produce(int jobs, double seconds, double gapSeconds) throws IOException {
    List<Process> producers = new ArrayList<>();
    for (App app : apps) {
      producers.add(app.produce(app.name, jobs, seconds, gapSeconds));
    }
    return producers;
  }

  private static void finish(List<Process> producers) throws IOException {
    for (Process producer : producers) {
      App.finished(producer);
    }
  }

  private boolean allDone() {
    return apps.stream().allMatch(app -> app.done(app.name).size() == app.produced(app.name));
  }

  private void compare(JsonNode ours, App app) {
    List<Double> waits = app.waits(app.name);
    long late = waits.stream().filter(wait -> wait > SLA_SECONDS).count();
    System.out.printf(
        "%s, %s s unobserved: %s, %s, %s, %s%n",
        app.name,
        ours.get("unobserved_seconds"),
        compare(ours, "done_jobs", waits.size()),
        compare(ours, "arrivals", waits.size()),
        compare(ours, "late_jobs", late),
        compare(ours, "on_time_percent", 100.0 * (waits.size() - late) / waits.size()));
    compare(ours, "jobs", waits.size());
    // A bound that is far off would hold too. A busy machine makes the restart long.
    double slack = QUICK + TRICKLE + JOBS_A_SECOND * ours.get("unobserved_seconds").asDouble() / 2;
    softly
        .assertThat(ours.get("jobs").asDouble())
        .as("jobs of %s", app.name)
        .isGreaterThan(waits.size() - slack);
    // There the batch comes slowly too, and the bound allows for twice its rate during the restart.
    double hidden = 2.0 * BATCH / BATCH_SPREAD_SECONDS * ours.get("unobserved_seconds").asDouble();
    softly
        .assertThat(ours.get("late_jobs").asDouble())
        .as("late of %s", app.name)
        .isBetween(0.8 * late, late + slack + hidden);
    softly.assertThat(ours.get("unobserved_seconds").asLong()).isPositive();
    softly
        .assertThat(ours.get("breaches").toString())
        .as(app.name)
        .containsPattern("workers.max|prefetch");
  }

  private String compare(JsonNode ours, String field, double truth) {
    String mark = ours.get("precision").get(field).asText();
    double value = ours.get(field).asDouble();
    var figure = softly.assertThat(value).as("%s of %s, %s", field, ours.get("name"), mark);
    switch (mark) {
      case "exact" -> figure.isBetween(0.98 * truth, 1.02 * truth);
      case "estimate" -> figure.isBetween(0.9 * truth, 1.1 * truth);
      case "at_least" -> figure.isLessThanOrEqualTo(truth);
      case "at_most" -> figure.isGreaterThanOrEqualTo(truth);
      default -> softly.fail("%s of %s is unknown", field, ours.get("name"));
    }
    return "%s %s %s for %.1f".formatted(field, mark, ours.get(field), truth);
  }
}
