package dev.queueautoscale.bootstrap.jar;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.bootstrap.jar.Nginx.Fault;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** One manager's dashboard in a real browser, behind a real nginx and a token. */
@Tag("frameworks")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DashboardViewsIT {
  private static final String TOKEN = "a-token-of-some-length";
  private static final String LONG = "notifications-for-enterprise-customers-in-europe-and-beyond";

  private Stage stage;
  private Stage.Run manager;
  private Nginx nginx;
  private Browser browser;

  /** The one worker of jobs takes 20 jobs of half a second, of which the later ones are late. */
  @BeforeAll
  void start(@TempDir Path directory, @TempDir Path proxy, @TempDir Path profile)
      throws IOException {
    SharedRedis redis = SharedRedis.emptied();
    stage = new Stage(directory, redis.host(), redis.port());
    int port = Ports.free();
    stage.configure(
        "{sla: {target_seconds: 2}, workers: {min: 1, max: 1}}",
        IntStream.range(10, 26).mapToObj(n -> "  tenant-" + n + ": {}\n").collect(joining())
            + """
              %s: {}
              held: {sla: {target_seconds: 3600}}
              failing:
                connection: counted
            groups:
              low: {queues: [reports, exports], sla: {target_seconds: 2}, workers: {max: 0}}
            sla_defaults: {workers: {min: 0}}
            http: {listen: %d, token: %s}
            """
                .formatted(LONG, port, TOKEN));
    addAQueueWhoseJobsFail(directory);
    manager = stage.start("run");
    nginx = new Nginx(proxy, port);
    browser = new Browser(profile);
    stage.awaitWorkers(1);
    open("name=jobs");
    browser.shows("#title", "on time");
    stage.push("exports", 7, 0);
    stage.push(20, 0.5);
  }

  /** Its source counts one job done and one failed for each second of the clock. */
  private void addAQueueWhoseJobsFail(Path directory) throws IOException {
    Path observe =
        Files.writeString(
            directory.resolve("observe"),
            "n=$(date +%s); echo \"{\\\"backlog\\\":0,\\\"oldest_age_seconds\\\":0,\\\"in_flight\\\":0,\\\"completed_total\\\":$n,\\\"failed_total\\\":$n}\"");
    stage.write(
        Files.readString(directory.resolve("c.yaml"))
            .replace(
                "connections:\n",
                "connections:\n  counted: {driver: command, observe: [sh, "
                    + observe
                    + "], command: [sleep, '600']}\n")
            .replaceAll(
                "(?m)^(  (jobs|low|held|tenant-\\d+|" + LONG + "): \\{)", "$1connection: main, ")
            .replace("connection: counted", "connection: counted\n    workers: {max: 0}"));
  }

  @BeforeEach
  void reset() throws IOException {
    nginx.mend();
    browser.resize(1400, 1000);
  }

  @AfterAll
  void close() {
    browser.close();
    nginx.close();
    stage.close();
  }

  private void open(String view) {
    browser.open("about:blank");
    browser.open("http://anyone:%s@127.0.0.1:%d/ops/#%s".formatted(TOKEN, nginx.port, view));
  }

  @Test
  void theRecordOfABreachOutlivesARestartAndCanBeZoomedInto() throws IOException {
    stage.awaitStarted(20);
    open("name=jobs&span=300");
    browser.shows("#events", "late");
    browser.matches(
        "#record", "(?s).*On time\\s+≥\\d\\d?(\\.\\d)?%.*Picked up\\s+≥(1?\\d|20)\\s.*");
    browser.matches("#rows .selected", "(?s).*≥\\d\\d?(\\.\\d)?%.*");
    browser.matches(
        "#workers",
        "(?s)1 worker.*pid "
            + stage.workers().iterator().next()
            + "\\s+(idle|busy|unknown)\\s.*MB.*");

    manager.signal("USR1").finished();
    browser.shows("#stale", "Stale", "502");
    manager = stage.start("run");
    browser.shows("#freshness", "Live");
    browser.shows("#record", "not observed");
    browser.shows("#events", "late", "manager");

    int whole = browser.picture("#chart-wait canvas");
    browser.drag("#chart-wait .u-over");
    browser.shows("#record h3", " to ");
    assertThat(browser.address()).contains("from=", "to=");
    assertThat(browser.picture("#chart-wait canvas")).isNotEqualTo(whole);
    browser.back();
    browser.shows("#record h3", "Last 5 minutes");
    browser.click(By.linkText("‹"));
    browser.shows("#record", " to ");

    long yesterday = Instant.now().getEpochSecond() - 86_400;
    open("name=jobs&from=%d&to=%d".formatted(yesterday, yesterday + 60));
    browser.shows("#record", "nothing is recorded");
  }

  @Test
  void aLegendHasNumbersOnlyUnderThePointerAndTheCaptionSaysWhatTheyAre() {
    open("name=low");
    browser.shows("#chart-backlog figcaption", "peak of each");
    browser.hover("h1");
    assertThat(browser.text("#chart-backlog .u-legend")).doesNotContainPattern("\\d");
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(
            () -> {
              browser.hoverNearTheEnd("#chart-backlog .u-over");
              assertThat(browser.text("#chart-backlog .u-legend"))
                  .containsPattern("jobs\\s*7")
                  .contains("late");
            });
  }

  @Test
  void aGroupShowsWhichMemberStarvesAndSavesNothingMeanwhile() {
    open("");
    browser.shows("#rows", "longest in exports");
    browser.click(By.linkText("low"));
    browser.matches(
        "#members", "(?s).*reports\\s+0s\\s+0\\s.*exports\\s+late\\s+≥?[\\d.]+[sm]\\s+7\\s.*");
    browser.shows("#record", "~7 still waiting", "0 saved");
    browser.click(By.linkText("exports"));
    browser.shows("#record h3", "exports: Last");
  }

  @Test
  void failuresAreShownApartAndWhatIsUnknownIsADash() {
    open("name=failing");
    browser.matches("#now", "(?s).*Jobs done\\s+≥?[1-9]\\d*\\s.*Jobs failed\\s+≥?[1-9]\\d*\\s.*");
    browser.shows("#chart-failures", "Failures a minute");
    browser.shows("#rows .selected", "jobs failing");
    open("name=tenant-10");
    browser.matches("#now", "(?s).*Jobs failed\\s+–\\s.*");
    assertThat(browser.text("#chart-failures")).isEmpty();
  }

  @Test
  void aPauseIsOnTheTimeAxis() throws IOException {
    stage.order("state/only/stage", controls -> controls.pausing("held"));
    open("name=held&span=60");
    browser.shows("#events", "paused", "so far");
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(
            () -> {
              browser.hoverNearTheEnd("#chart-backlog .u-over");
              assertThat(browser.text("#chart-backlog .u-legend")).contains("paused");
            });
  }

  @Test
  void theAddressHoldsTheWholeView() {
    open("");
    browser.shows("#title", "All workloads");
    browser.type("#filter", " Tenant ");
    browser.shows("#pager", "1 of 2");
    browser.click(By.linkText("Next"));
    browser.click(By.linkText("tenant-25"));
    browser.shows("#sizing", "pause tenant-25");
    browser.click(By.linkText("Day"));
    browser.shows("#record h3", "Last 24 hours");

    browser.reload();
    assertTheViewIsAsChosen();
    browser.open("about:blank");
    browser.back();
    assertTheViewIsAsChosen();

    browser.back();
    browser.back();
    browser.shows("#title h2", "All workloads");
    assertThat(browser.text("#sizing")).isEmpty();
    assertThat(browser.text("#rows a")).isEqualTo("tenant-25");
  }

  private void assertTheViewIsAsChosen() {
    browser.shows("#title", "tenant-25");
    browser.shows("#range [aria-current=true]", "Day");
    browser.shows("#pager", "2 of 2");
    assertThat(browser.evaluate("document.querySelector('#filter').value")).isEqualTo(" Tenant ");
  }

  @Test
  void enterOnARowKeepsTheFocus() {
    open("filter=tenant-12");
    browser.shows("#rows", "tenant-12");
    browser.type("#rows a", Keys.ENTER.toString());
    browser.shows("#rows .selected", "tenant-12");
    assertThat(browser.evaluate("document.activeElement.textContent")).isEqualTo("tenant-12");
  }

  @Test
  void aPhoneShowsTheLinkedWorkloadAndWholeNames() {
    browser.resize(320, 640);
    for (String name : new String[] {"low", "jobs", LONG}) {
      open("name=" + name);
      browser.shows("#title", name);
      browser.shows("#chart-backlog", "Backlog");
      assertThat(browser.onScreen("#title h2")).as(name).isTrue();
      assertThat(browser.evaluate("document.documentElement.scrollWidth"))
          .as(name)
          .isEqualTo("320");
    }
    open("filter=notifications");
    browser.shows("#rows", LONG);
    assertThat(browser.onScreen("#rows a")).isTrue();
    assertThat(browser.evaluate("document.querySelector('#rows a').offsetWidth > 200"))
        .isEqualTo("true");
    browser.click(By.linkText(LONG));
    await()
        .atMost(Stage.PATIENCE)
        .until(() -> browser.text("#title").contains(LONG) && browser.onScreen("#title h2"));
  }

  @ParameterizedTest
  @CsvSource({
    "EMPTY_502, a proxy answers 502",
    "NOT_FOUND, a proxy answers 404",
    "SIGN_IN_PAGE, sign in",
    "SIGN_IN_REDIRECT, sign in"
  })
  void aProxyThatAnswersInTheManagersPlaceMakesThePageStale(Fault fault, String cause)
      throws IOException {
    open("name=jobs");
    browser.shows("#freshness", "Live");
    nginx.begin(fault);
    browser.click(By.linkText("Day"));
    browser.shows("#stale", "Stale", cause, "old");
    assertThat(browser.text("#freshness")).startsWith("As of");
    assertThat(browser.text("#title")).contains("jobs");
  }

  @ParameterizedTest
  @CsvSource({
    "NO_MODULE, #unloaded, scripts have not loaded",
    "NO_CHART_LIBRARY, #charts, has not loaded",
    "NO_HISTORY, #record, can't be shown"
  })
  void aPartThatFailsToLoadIsNamed(Fault fault, String where, String message) throws IOException {
    nginx.begin(fault);
    open("name=jobs");
    browser.shows(where, message);
    assertThat(browser.text("#freshness").startsWith("Live")).isEqualTo(fault != Fault.NO_MODULE);
  }

  @Test
  void aBoundIsRoundedSoThatItStillHolds() {
    open("name=jobs");
    assertThat(
            browser.evaluate(
                """
        import(new URL("assets/format.js", location.href)).then((format) => [["at_least", 32.6], ["at_most", 32.1]]
          .map(([precision, value]) => format.marked({ precision, value }, format.duration)).join(" "))"""))
        .isEqualTo("≥32s ≤33s");
  }
}
