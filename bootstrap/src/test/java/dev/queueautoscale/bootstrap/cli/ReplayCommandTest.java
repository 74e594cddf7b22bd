package dev.queueautoscale.bootstrap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.formats.observation.ObservationJson;
import dev.queueautoscale.formats.observation.ObservationReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
  private static final String LINE = "{\"at\":1800000000,\"queue\":\"emails\",\"workers\":8}";
  @TempDir private Path directory;

  private Invocation replay(String input) throws IOException {
    return Invocation.of(
        input,
        "replay",
        "-c",
        Files.writeString(
            directory.resolve("c.yaml"),
            "app: a\nqueues: {emails: {strategy: hybrid, workers: {min: 0, max: 500}}}"));
  }

  @Test
  void aLineWithoutABacklogHolds() throws IOException {
    assertThat(replay(LINE))
        .isEqualTo(
            new Invocation(
                0,
                "{\"at\":1800000000,\"queue\":\"emails\",\"workers\":8,\"target\":8,\"reason\":\"the queue can't be read, so holding 8\",\"arrival_rate_source\":\"unknown\"}\n",
                ""));
  }

  @Test
  void aBacklogThatGrowsEverFasterIsForecast() throws IOException {
    String input =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    "{\"at\":%d,\"queue\":\"emails\",\"workers\":1,\"backlog\":%d,\"oldest_age_seconds\":0}\n"
                        .formatted(1_800_000_000 + 5 * i, 5 * i * i))
            .collect(joining());
    assertThat(replay(input).out().lines())
        .hasSize(6)
        .last()
        .asString()
        .contains("\"arrival_rate_source\":\"forecast_blended: observed=", "R²=");
  }

  @Test
  void everyFieldOfARecordingIsReadAndWrittenBackWhole() throws IOException {
    String line =
        "{\"at\":1800000000.123,\"queue\":\"é\",\"workers\":3,\"draining\":2,\"pending_workers\":1,\"backlog\":40,\"oldest_age_seconds\":1.5,\"oldest_age_at_least\":true,\"paused\":true,"
            + "\"in_flight\":3,\"departed_total\":9,\"completed_total\":5,\"failed_total\":1,\"job_seconds\":[0.25],\"pickup_seconds\":[1,2],\"spawn_seconds\":[]}";
    assertThat(
            new ObservationReader(
                    new ByteArrayInputStream(line.getBytes(UTF_8)), "in", warning -> {})
                .next()
                .map(ObservationJson::line))
        .contains(line + "\n");
  }

  @Test
  void anUntidyFileGivesTheSameDecisions() throws IOException {
    assertThat(
            replay(
                "\uFEFF\r\n"
                    + LINE.replace("8}", "\"8\",\"backlog\":null}").replace("queue", "Queue")
                    + " \r\n\r\n"
                    + LINE))
        .isEqualTo(replay(LINE + "\n" + LINE + "\n"));
  }

  @Test
  void anUnknownFieldIsMentionedOnce() throws IOException {
    assertThat(replay((LINE.replace("}", ",\"backlg\":3}") + "\n").repeat(3)).err())
        .isEqualTo(
            "queue-autoscale: stdin:1: ignoring the unknown field 'backlg'; did you mean backlog?\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{\"at\":1,\"queue\":\"emails\"} | workers is missing",
        "{\"at\":1800000000000,\"queue\":\"emails\",\"workers\":1} | at must be Unix seconds",
        "{\"at\":1,\"queue\":\"emails\",\"workers\":1,\"backlog\":-1} | backlog must be a whole number from 0",
        "{\"at\":1,\"queue\":\"email\",\"workers\":1} | did you mean emails?",
        "{\"at\":1,\"queue\":\"emai | is not one JSON object a line",
        "at,queue,workers | is not one JSON object a line",
        "[[[[[[[[[[[[[[[[ | nesting depth"
      })
  void aBadLineIsNamedAndWhatCameBeforeIsKept(String bad, String message) throws IOException {
    Invocation result = replay(LINE + "\n" + bad);
    assertThat(result.code()).isEqualTo(2);
    assertThat(result.out()).hasLineCount(1);
    assertThat(result.err()).hasLineCount(1).contains("stdin:2: ", message);
  }

  @Test
  void anEndlessLineIsRefused() throws IOException {
    assertThat(replay("{\"job_seconds\":[" + "1,".repeat(5 << 20)).err()).contains("at most 8 MiB");
  }
}
