package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.Happening.Kind;
import dev.queueautoscale.application.history.Retention;
import dev.queueautoscale.application.history.Window;
import dev.queueautoscale.bootstrap.measure.Timings;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.sql.history.Pages;
import dev.queueautoscale.sql.history.SqliteHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A full history of 1,000 busy queues, under the built jar. */
class HistoryRun {
  private static final int QUEUES = 1000;
  private static final int SECONDS = Integer.getInteger("history.seconds", 130);

  /** Of each kind in each write, which is enough to fill their tables. */
  private static final int EVENTS = 55;

  private static final String REASON =
      "11 jobs/s of 0.614 s each need 7 workers, and clearing 500 waiting jobs within 45 s needs 7 more";

  @TempDir Path directory;
  private final Random random = new Random(1);

  @Test
  void thirtyDaysOfAThousandQueues() throws Exception {
    Path state = Files.createDirectories(directory.resolve("state/only/stage"));
    fill(state);
    System.out.printf("history: %d MB%n", megabytes(state));

    try (LocalRedis redis = new LocalRedis(directory);
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      stage.configure(
          "{workers: {min: 0}}",
          IntStream.range(0, QUEUES)
                  .mapToObj(i -> "  q" + i + ": {workers: {min: " + (i < 20 ? 1 : 0) + "}}\n")
                  .collect(Collectors.joining())
              + "http: {listen: \"127.0.0.1:0\"}");
      for (String form :
          List.of("--since=30d", "--since=24h", "--json", "--csv", "--html=r.html")) {
        long start = System.nanoTime();
        (form.startsWith("--since")
                ? stage.start("report", form)
                : stage.start("report", "--since=30d", form))
            .finished();
        System.out.printf("report %s: %.1f s%n", form, (double) (System.nanoTime() - start) / 1e9);
      }
      JsonNode workloads = stage.start("report", "--since=30d", "--json").json().get("workloads");
      assertThat(workloads).hasSize(QUEUES);
      assertThat(workloads.get(0).get("jobs").asLong() / 11)
          .isBetween(ofDays(30).minusHours(1).toSeconds(), ofDays(30).plusHours(2).toSeconds());

      run(stage);
      System.out.printf("history afterwards: %d MB%n", megabytes(state));
    }
  }

  /** Each stretch is written in the steps that are kept of it, so that every table is full. */
  private void fill(Path state) {
    Instant at = Instant.now().minus(ofDays(31));
    try (SqliteHistory store = SqliteHistory.writing(state, Retention.DEFAULT, news -> {})) {
      for (Duration left = ofDays(31);
          !left.isNegative();
          left = Duration.between(at, Instant.now().minusSeconds(10))) {
        long step = step(left);
        at = at.plusSeconds(step);
        store.write(Pages.of(at, step, QUEUES, events(at)));
      }
    }
  }

  private static long step(Duration left) {
    if (left.compareTo(ofHours(26)) > 0) {
      return left.compareTo(ofDays(7).plusHours(1)) > 0 ? 3600 : 600;
    }
    return left.compareTo(ofHours(2).plusMinutes(1)) > 0 ? 60 : 10;
  }

  private List<Happening> events(Instant at) {
    List<Happening> events = new ArrayList<>();
    for (int i = 0; i < EVENTS; i++) {
      String name = "q" + random.nextInt(QUEUES);
      events.add(
          Happening.lasting(
              Kind.BREACH,
              name,
              new Window(at.minusSeconds(9), at),
              false,
              "capped at workers.max (10)"));
      events.add(
          new Happening(
              Kind.SCALED,
              Optional.of(name),
              at,
              at,
              false,
              REASON,
              Optional.of(2),
              Optional.of(3)));
    }
    return events;
  }

  /** While a page asks for a month's chart every two seconds. */
  private void run(Stage stage) throws IOException, InterruptedException {
    Path recording = directory.resolve("recording.jsonl");
    Stage.Run manager = stage.start("run", "--record", recording.toString()).logs("managing");
    Thread.sleep(20_000);
    Timings answers = new Timings();
    for (int second = 0; second < SECONDS; second += 2) {
      random.ints(20, 0, 20).forEach(queue -> stage.push("q" + queue, 1, 0.1));
      long start = System.nanoTime();
      for (String path : List.of("curves", "events", "totals")) {
        manager.get("/api/history/" + path + "?since=2592000&name=q" + random.nextInt(QUEUES), "");
      }
      answers.add((double) (System.nanoTime() - start) / 1e6);
      Thread.sleep(2000);
    }
    assertThat(manager.signal("TERM").finished().err()).doesNotContain("history.db");

    Timings gaps = new Timings();
    try (Stream<String> lines = Files.lines(recording)) {
      double[] ticks =
          lines
              .filter(line -> line.contains("\"q0\""))
              .mapToDouble(
                  line -> Double.parseDouble(line.replaceFirst(".*\"at\":([\\d.Ee+]+).*", "$1")))
              .skip(20)
              .toArray();
      IntStream.range(1, ticks.length).forEach(i -> gaps.add(1000 * (ticks[i] - ticks[i - 1])));
    }
    System.out.printf(
        "ms between ticks: %s; ms for a month's curves, events and totals: %s%n", gaps, answers);
  }

  private static long megabytes(Path state) {
    return Stream.of("", "-wal", "-shm")
            .mapToLong(suffix -> state.resolve("history.db" + suffix).toFile().length())
            .sum()
        / 1_000_000;
  }
}
