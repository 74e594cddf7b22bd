package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.bootstrap.jar.Stage.Run;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** The dashboard of real managers, in a real browser. */
@Tag("frameworks")
class DashboardIT {
  private static final String TOKEN = "a-token-of-some-length";
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String AWKWARD = "-it's $HOME";

  private Stage stage;
  private Browser browser;

  @BeforeEach
  void open(@TempDir Path directory, @TempDir Path profile) {
    SharedRedis redis = SharedRedis.emptied();
    stage = new Stage(directory, redis.host(), redis.port());
    browser = new Browser(profile);
  }

  @AfterEach
  void close() {
    stage.close();
    browser.close();
  }

  private static Map<String, String> host(String id) {
    return Map.of("HOST_NAME", id, "QUEUE_AUTOSCALE_MANAGER_ID", id);
  }

  @Test
  void theSimulationsReportDrawsItsChartsFromOneFile(@TempDir Path directory) throws IOException {
    Path trace =
        Files.writeString(directory.resolve(MARKUP + ".csv"), "second,arrivals\n0,90\n60,9\n");
    Path report = directory.resolve("report.html");
    stage.configure("{}", "");
    assertThat(stage.start("simulate", trace.toString(), "--report", report.toString()).exitCode())
        .isZero();
    browser.open(report.toUri().toString());
    browser.shows("h1", MARKUP);
    assertThat(browser.count("figure canvas")).isEqualTo(11);
    assertThat(browser.picture("figure:nth-child(2) canvas"))
        .isNotEqualTo(browser.picture("figure:first-child:not(:only-child) canvas"));
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void anOperatorFollowsAClusterThroughABreachALossAndAnOutage() throws IOException {
    stage.configure(
        "{sla: {target_seconds: 3}, workers: {min: 1, max: 1}}",
        """
          "%s": {workers: {min: 0, max: 1}}
          "%s": {workers: {min: 0, max: 1}}
        cluster: {enabled: true, heartbeat_ttl_seconds: 8, leader_lease_seconds: 8}
        http: {listen: "127.0.0.1:0", token: %s}
        """
            .formatted(MARKUP, AWKWARD, TOKEN));
    Run leader = stage.start(host("web-1"), "run").logs("joined");
    Run follower = stage.start(host("web-2"), "run").logs("joined");
    browser.open(follower.address().replace("//", "//anyone:" + TOKEN + "@"));
    browser.shows("#verdict", "Jobs are on time");
    browser.shows("#cluster li", "web-1", "leader", "web-2");

    aBreachShowsAndTheChartsMove();
    aNameStaysText();
    aShownCommandWorksInAShell();

    leader.signal("KILL");
    browser.shows("#verdict", "1 manager lost");
    browser.shows("#cluster li:first-child", "web-1", "lost");

    follower.signal("STOP");
    browser.shows("#stale", "Stale", "doesn't answer");
    follower.signal("CONT");
    browser.shows("#freshness", "Live");
    assertThat(browser.text("#stale")).isEmpty();

    int port = URI.create(follower.address()).getPort();
    assertThat(browser.requests())
        .anyMatch(url -> url.endsWith("/assets/uplot.js"))
        .map(URI::create)
        .allMatch(url -> url.getHost().equals("127.0.0.1") && url.getPort() == port);
    assertThat(browser.console()).allMatch(line -> line.contains("Failed to load resource"));

    Run newcomer = stage.start(host("web-3"), "run");
    browser.open(newcomer.address().replace("//", "//anyone:" + TOKEN + "@"));
    browser.shows("#cluster li:first-child", "web-1", "lost");
  }

  private void aBreachShowsAndTheChartsMove() {
    browser.click(By.linkText("jobs"));
    browser.click(By.linkText("5 min"));
    browser.shows("#title", "jobs");
    browser.shows("#range [aria-current=true]", "5 min");
    stage.push(200, 1);
    browser.shows("#verdict", "Jobs are late in 1 of 3 workloads");
    browser.shows("#rows tr:first-child", "jobs", "late");
    browser.shows("#notices", "Raise workers.max");
    browser.shows(".why", "Why 1 worker", "wins");

    int picture = browser.picture("#chart-wait canvas");
    await().atMost(Stage.PATIENCE).until(() -> browser.picture("#chart-wait canvas") != picture);
  }

  private void aNameStaysText() {
    browser.click(By.linkText(MARKUP));
    browser.shows("#title", MARKUP);
    browser.shows(".commands", "queue-autoscale pause '" + MARKUP + "'");
    assertThat(browser.count("img")).isZero();
  }

  private void aShownCommandWorksInAShell() throws IOException {
    browser.type("#filter", "it's");
    await().atMost(Stage.PATIENCE).until(() -> browser.count("#rows tr") == 1);
    browser.click(By.linkText(AWKWARD));
    browser.shows("#title", AWKWARD);
    String pin = browser.text(".commands code").lines().findFirst().orElseThrow();
    stage
        .startThrough(List.of("sh", "-c", pin.replace("queue-autoscale", "\"$0\"")), host("web-2"))
        .finished();
    browser.shows("#notices", "Pinned at 1 worker");
  }

  @Test
  void theDemoPrintsTheAddressOfItsDashboard() throws IOException {
    Run demo = stage.start("demo", "--seconds", "120");
    await().atMost(Stage.PATIENCE).until(() -> demo.out().contains("TIME"));
    browser.open(
        Pattern.compile("http://\\S+")
            .matcher(demo.out())
            .results()
            .map(MatchResult::group)
            .findFirst()
            .orElseThrow());
    browser.shows("#title", "jobs");
    browser.shows("#events", "→");
    demo.signal("TERM").finished();
  }
}
