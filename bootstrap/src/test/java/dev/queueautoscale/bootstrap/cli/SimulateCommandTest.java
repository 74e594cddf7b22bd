package dev.queueautoscale.bootstrap.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateCommandTest {
  private static final String JOBS =
      "arrival_seconds,duration_seconds\n0,1.5\n0.25,2\n10,40\n61.5,0.125\n";
  @TempDir private Path directory;

  private Invocation simulate(String content, Object... options) throws IOException {
    return Invocation.of(
        "",
        Stream.concat(
                Stream.of("simulate", Files.writeString(directory.resolve("t.csv"), content)),
                Stream.of(options))
            .toArray());
  }

  private static JsonNode json(Invocation result) throws IOException {
    assertThat(result.code()).as(result.err()).isZero();
    return new ObjectMapper().readTree(result.out());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFMy export; time, and more\r\n\r\nDuration (seconds);Arrival_Seconds;note\r\n40;10;a\r\n;;\r\n1,5;0;\"b;c\"\r\n0,125;61,5\r\n2;0,25\r\n",
        "timestamp\tduration_ms\n1800000000\t1500\n1800000000.25\t2000\n1800000010\t40000\n1800000061.5\t125",
        "\"Jobs\" by time\n\"note\", \"a, b\", \"arrival\", \"duration\"\nx, \"y, z\", \"0\", 1.5\n,,0.25,2\n\"two\nlines\",,10,40\n5\" disk,,61.5,0.125",
        "note\tat\tx\tduration\n\t0\t\t1.5\n\"a\"\t0.25\t\t2\n\t10\t\"\"\t40\n\t61.5\t\t0.125",
        "timestamp,duration\n1800000000000,1.5\n1800000000250,2\n1800000010000,40\n1800000061500,0.125",
        "created_at,duration\n2027-01-04 09:00:00,1.5\n2027-01-04T10:00:00.25+01:00,2\n2027-01-04T04:00:10-0500,40\n2027-01-04 09:01:01.5 UTC,0.125"
      })
  void aTraceAsPeopleExportItGivesTheSameResult(String untidy) throws IOException {
    assertThat(json(simulate(untidy, "--json"))).isEqualTo(json(simulate(JOBS, "--json")));
  }

  @Test
  void aQueueOfAGroupStandsForTheGroup() throws IOException {
    Path config =
        Files.writeString(
            directory.resolve("c.yaml"),
            "app: shop\nqueues: {emails: {}}\ngroups: {low: {queues: [reports, exports], workers: {max: 7}}}");
    String recording =
        """
        {"at":0,"queue":"emails","workers":0,"backlog":50}
        {"at":0,"queue":"low","workers":0,"backlog":3}
        {"at":1,"queue":"low","workers":0,"backlog":5}
        """;
    Invocation result =
        simulate(recording, "-c", config, "--queue", "exports", "--job-seconds", 1, "--json");
    assertThat(json(result).path("worker_max").asInt()).isEqualTo(7);
    assertThat(json(result).path("jobs").asInt()).isEqualTo(5);
    assertThat(result.err()).contains("plays the group");
  }

  @Test
  void everyRuleRunsUnderEverySla() throws IOException {
    JsonNode result = json(simulate(JOBS, "--json", "--sla", "10,60"));
    assertThat(
            List.of(
                result.path("jobs").asDouble(),
                result.path("work_seconds").asDouble(),
                result.path("seconds").asDouble()))
        .containsExactly(4.0, 43.625, 61.5);
    assertThat(
            result
                .path("results")
                .valueStream()
                .map(row -> row.path("sla_seconds").asInt() + " " + row.path("strategy").asText()))
        .containsExactly(
            "10 deadline",
            "10 hybrid",
            "10 horizon-rule",
            "10 hpa-rule",
            "10 fixed-pool",
            "60 deadline",
            "60 hybrid",
            "60 horizon-rule",
            "60 hpa-rule",
            "60 fixed-pool");
  }

  @Test
  void mixedLineEndsAreReadAndASpreadsheetErrorIsNoComment() throws IOException {
    assertThat(
            json(simulate("second,arrivals\r\n0,1\n60,2\r120,3\r\n", "--json"))
                .path("jobs")
                .asInt())
        .isEqualTo(6);
    assertThat(simulate("second,arrivals\n0,1\n#DIV/0!,2\n120,3\n").err()).contains("t.csv:3: ");
  }

  @Test
  void aHeaderIsFoundUnderFiftyLinesAndAnEndlessCellIsRefused() throws IOException {
    assertThat(json(simulate("title\n".repeat(50) + JOBS, "--json")).path("jobs").asInt())
        .isEqualTo(4);
    assertThat(simulate(JOBS + "\"70,1\n" + "80,1\n".repeat(100_000)).err())
        .contains("t.csv:6: can't be read as CSV");
    assertThat(simulate(JOBS + ",".repeat(300)).err()).contains("t.csv:6: ", "256 cells");
  }

  @Test
  void countsAreSpreadScaledAndWindowed() throws IOException {
    String counts = "second,arrivals\n120,30\n0,10\n60,20\n240,40\n";
    assertThat(json(simulate(counts, "--json")).path("jobs").asInt()).isEqualTo(100);
    assertThat(
            json(simulate(counts, "--json", "--from", 60, "--seconds", 120)).path("jobs").asInt())
        .isEqualTo(50);
    assertThat(json(simulate(counts, "--json", "--rate", 2)).path("jobs").asInt()).isEqualTo(600);
  }

  @Test
  void aRecordingIsTurnedBackIntoItsJobs() throws IOException {
    String recording =
        IntStream.rangeClosed(0, 100)
            .mapToObj(
                i ->
                    "{\"at\":%d,\"queue\":\"a\",\"workers\":6,\"backlog\":%d,\"oldest_age_seconds\":%d,\"departed_total\":%d}\n"
                        .formatted(1_800_000_000 + i, 20 + i, Math.min(i, 8 + i / 3), 2 * i))
            .collect(joining());
    JsonNode result = json(simulate(recording, "--json"));
    assertThat(result.path("jobs").asInt()).isEqualTo(320);
    assertThat(result.path("work_seconds").asDouble() / 320).isCloseTo(3, within(0.6));
    assertThat(simulate(recording + recording.replace("\"a\"", "\"b\"")).err())
        .contains("t.csv:102: ", "choose one with --queue");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "title\\n\\narrival_seconds,duration_seconds\\n1,2\\n\\nsoon,2\\n3,4 | t.csv:6: 'soon' is not seconds",
        "arrival_seconds,duration_seconds\\n1,-2 | t.csv:2: '-2' is not a duration",
        "arrival_seconds,duration_seconds\\n1,2\\n3 | t.csv:3: an empty cell",
        "arrival_seconds,duration_seconds\\n0,5,1,5 | t.csv:2: has more cells than the header",
        "arrival_seconds;duration_seconds\\n0,5;1\\n1.234;1 | t.csv:3: '1.234' has another decimal mark",
        "time,duration\\n01/02/2027 10:00,1 | t.csv:2: '01/02/2027 10:00' is not",
        "time,duration\\n5,1\\n1800000000,1 | t.csv:3: times must all be",
        "second;arrivals\\n0;1.000\\n60;5 | t.csv:2: '1.000' is not plainly a count",
        "time;duration_ms\\n0;1.500 | t.csv:2: '1.500' may have a thousands separator",
        "second,arrivals\\n0,1\\n0,2 | t.csv:3: has the same time as line 2",
        "second,arrivals\\n0,99999999\\n60,1 | at most 15000000 jobs",
        "second,arivals\\n0,5\\n60,5 | t.csv:1: names neither arrivals nor duration_seconds",
        "0,1\\n1,1 | found no header",
        "arrival_seconds,duration_seconds | no jobs"
      })
  void aBadTraceIsNamedByItsLine(String content, String message) throws IOException {
    Invocation result = simulate(content.replace("\\n", "\n"));
    assertThat(result.code()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(message);
  }

  @Test
  void theReportIsOnePageThatLoadsNothingAndKeepsNamesAsText() throws IOException {
    Path trace = Files.writeString(directory.resolve("<img src=x>.csv"), JOBS);
    Path report = directory.resolve("report.html");
    assertThat(Invocation.of("", "simulate", trace, "--report", report).out())
        .contains("LATE", "COST", "Horizon rule", "not the products");
    assertThat(report)
        .content()
        .contains("<figure data-chart=", "var uPlot=", "&lt;img src=x&gt;.csv")
        .doesNotContain("<img", "<link", " src=\"", "url(", "&quot;NaN");
    assertThat(Invocation.of("", "simulate", trace, "--report", trace).code()).isEqualTo(2);
    assertThat(trace).hasContent(JOBS);
  }

  @Test
  void settingsComeFromTheConfigThenTheOptions() throws IOException {
    Path config =
        Files.writeString(
            directory.resolve("c.yaml"), "app: a\nqueues: {a: {}, b: {profile: critical}}");
    assertThat(Invocation.of("", "simulate", "-c", config).err()).contains("--queue: a, b");
    assertThat(
            Invocation.of(
                    "",
                    "simulate",
                    "-c",
                    config,
                    "--queue",
                    "b",
                    "--max",
                    70,
                    "--load",
                    "ramp",
                    "--seconds",
                    60)
                .out())
        .contains("Workers: 5 to 70", "99% of jobs", "10 s  deadline");
  }

  @Test
  void aDatabaseThatThrashesCostsTheDefaultStrategyLessThanItsRival() throws IOException {
    String batch = "second,arrivals\n0,600\n1,0\n";
    JsonNode result =
        json(
            simulate(
                batch,
                "--json",
                "--job-seconds",
                1,
                "--max",
                60,
                "--database",
                5,
                "--thrash",
                0.2));
    assertThat(result.at("/database/jobs").asInt()).isEqualTo(5);
    assertThat(result.at("/results/0/cost").asDouble())
        .isLessThan(result.at("/results/3/cost").asDouble() / 2);
    assertThat(result.at("/results/4/peak_workers").asInt()).isEqualTo(5);
    assertThat(simulate(batch, "--thrash", 1).err()).contains("--thrash needs --database");
  }
}
