package dev.queueautoscale.bootstrap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Traffic;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.sql.history.Recorded;
import dev.queueautoscale.web.api.HistoryRoutes;
import dev.queueautoscale.web.http.Query;
import dev.queueautoscale.web.http.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The report and the API, on a history that ended an hour ago. */
class ReportCommandTest {
  private static final String FORMULA = "=1+1;@x</figure><script>";

  @TempDir static Path directory;
  private static Recorded recorded;
  private static TestCluster cluster;

  @BeforeAll
  static void record() throws IOException {
    cluster =
        TestCluster.singleHost(
            Workloads.queue("emails", 4, 4, 30),
            Workloads.queue(FORMULA, 0, 1),
            Workloads.queue("007", 0, 1),
            Workloads.group("low", "reports", "mar-1"));
    cluster.clock.sleep(
        Duration.between(cluster.clock.now(), Instant.now().minusSeconds(3800)).withNanos(0));
    recorded = new Recorded(cluster, "a", directory.resolve("shop"));
    Traffic traffic = cluster.traffic("emails", 1);
    cluster.run(10, recorded::tick);
    traffic.batch(300, 1);
    cluster.run(190, recorded::tick);
    Files.writeString(
        directory.resolve("c.yaml"),
        "app: shop\nstate_dir: .\nconnections: {main: {url: \"${UNSET}\"}}\n");
    Files.writeString(directory.resolve("new.yaml"), "app: new\nstate_dir: .\n");
  }

  @AfterAll
  static void close() {
    recorded.close();
  }

  private static Invocation report(Object... options) {
    return Invocation.of(
        "",
        Stream.concat(Stream.of("report", "-c", directory.resolve("c.yaml")), Stream.of(options))
            .toArray());
  }

  @Test
  void theTextGivesTheShareOnTimeTheUnobservedTimeAndEachBreach() {
    assertThat(report().out())
        .containsPattern("emails +95% in 30 s +unproven +≥\\d\\d.*% +≥300 +~1[78]\\d .* 60 min")
        .containsPattern("emails +[-\\d]+ [:\\d]+ +4\\d s +capped at workers.max \\(4\\)")
        .contains("- reports");
  }

  @Test
  void theJsonHasPlainNumbersAndTheirMarks() throws IOException {
    JsonNode emails =
        new ObjectMapper().readTree(report("--json", "--since", "2h").out()).at("/workloads/0");

    assertThat(emails.get("name").asText()).isEqualTo("emails");
    assertThat(emails.get("jobs").toString()).isEqualTo("300");
    assertThat(emails.get("late_jobs").asInt()).isBetween(170, 190);
    assertThat(emails.get("on_time_percent").asDouble()).isBetween(33.0, 43.0);
    assertThat(emails.get("failed_jobs").isNull()).isTrue();
    assertThat(emails.at("/precision/on_time_percent").asText()).isEqualTo("at_least");
    assertThat(emails.get("worker_hours").asDouble()).isBetween(0.21, 0.23);
    assertThat(emails.at("/breaches/0/length_seconds").asInt()).isBetween(40, 50);
  }

  @Test
  void aWindowHoldsOnlyItsOwnTime() {
    Instant calm = cluster.clock.now().minusSeconds(60);

    assertThat(report("--since", calm, "--until", calm.plusSeconds(50)).out())
        .contains("4 met", "No breach");
    assertThat(report("--since", "10m").out()).contains("Nothing was observed");
    assertThat(report("--since", "2020-01-01", "--until", "2020-01-02 08:00").out())
        .contains("Nothing was observed");
  }

  @Test
  void namesStayTextInASpreadsheet() {
    List<NamedCsvRecord> rows =
        CsvReader.builder().ofNamedCsvRecord(report("--csv").out()).stream().toList();

    assertThat(rows)
        .extracting(row -> row.getField("name"))
        .containsExactly(
            "emails", "'007", "'=1+1;'@x</figure><script>", "low", "'mar-1", "reports");
    assertThat(rows.get(0).getField("jobs")).isEqualTo("300");
    assertThat(rows.get(0).getField("jobs_precision")).isEqualTo("at_least");
    assertThat(rows.get(0).getField("breaches")).contains("capped at workers.max");
    assertThat(rows.get(5).getField("member_of")).isEqualTo("low");
  }

  @Test
  void thePageHasChartsAndKeepsNamesText() throws IOException {
    assertThat(report("--html", directory.resolve("r.html")).code()).isZero();

    assertThat(Files.readString(directory.resolve("r.html")))
        .contains(
            "<figure data-timeline=", "&lt;/figure&gt;&lt;script&gt;", "capped at workers.max")
        .doesNotContain(FORMULA);
  }

  @ParameterizedTest
  @CsvSource({
    "--since soon, --since must be",
    "--since 2026-13-45, --since must be",
    "--since 2999-01-01, before now",
    "--since 1h --until 2h, before --until",
    "--json --csv, only one of",
    "--html /no/such/r.html, can't write"
  })
  void badUsageIsRefused(String options, String message) {
    Invocation refused = report((Object[]) options.split(" "));

    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains(message).hasLineCount(1);
  }

  @Test
  void withoutAHistoryItSaysSoAndCreatesNothing() {
    Invocation none = Invocation.of("", "report", "-c", directory.resolve("new.yaml"));

    assertThat(none.code()).isEqualTo(1);
    assertThat(none.err()).contains("there is no history").hasLineCount(1);
    assertThat(directory.resolve("new")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "curves?name=emails&since=200&points=20 | 200 | \"step_seconds\":20,",
        "curves?name=low&queue=reports | 200 | \"pending\":[0,",
        "curves?name=emails&from=0&to=7000000000&points=10 | 200 | \"observed\":[",
        "curves?name=emails&from=0&to=1 | 200 | \"pending\":[null]",
        "totals?name=emails&from=2020-01-01T00:00:00+01:00 | 200 | \"jobs\":{\"value\":300.0,",
        "totals | 200 | \"worker_hours_saved\"",
        "events?name=emails&kinds=breach | 200 | \"kind\":\"breach\"",
        "events?limit=1 | 200 | \"truncated\":true",
        "totals?name=nobody | 404 | nothing",
        "curves | 400 | name=",
        "curves?name=emails&points=1e9 | 400 | points",
        "totals?from=1800000000000 | 400 | Unix",
        "totals?from=20&to=10 | 400 | after",
        "events?kinds=breach,%27 | 400 | kinds"
      })
  void theApiAnswersOrSaysWhatIsWrong(String request, int status, String part) throws IOException {
    URI uri = URI.create("/api/history/" + request);
    Response response =
        new HistoryRoutes(recorded.history(), cluster.clock::now)
            .routes()
            .get(uri.getPath())
            .answer(new Query(uri));
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    response.body().writeTo(body);

    assertThat(response.status()).isEqualTo(status);
    assertThat(body.toString(UTF_8).replaceAll("\\s", "")).contains(part);
  }
}
