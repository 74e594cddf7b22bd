package dev.queueautoscale.sim.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Traffic;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A manager with a fixed pool stands in for the other supervisor. */
class TrialTest {
  private static final String NAME = "<emails>";

  private record Other(boolean counts) implements Supervisor {
    @Override
    public boolean counted(String workload) {
      return counts;
    }

    @Override
    public OptionalDouble workerMemoryMb(String workload) {
      return OptionalDouble.of(100);
    }
  }

  private static TestCluster running(Workload... workloads) {
    TestCluster cluster = TestCluster.singleHost(workloads);
    cluster.host("a", 100).start();
    cluster.run(5);
    return cluster;
  }

  private static TestCluster fixedPool(int workers) {
    return running(Workloads.queue(NAME, workers, workers, 20));
  }

  /** Jobs of 3 s, which keep six workers busy. */
  private static Traffic load(TestCluster cluster) {
    Traffic traffic = cluster.traffic(NAME, 1).steady(2, 3);
    traffic.showsJobsInFlight = true;
    return traffic;
  }

  private static TrialReport trial(TestCluster cluster, int seconds, int ourMax, boolean counted) {
    Trial trial =
        new Trial(name -> Optional.of(Workloads.queue(name, 0, ourMax, 20)), new Other(counted));
    cluster.run(
        seconds,
        () -> {
          trial.see(cluster.summary());
          trial.see(cluster.summary());
        });
    return trial.finish();
  }

  private static String text(TrialReport report) {
    return report.text().replaceAll(" +", " ");
  }

  private static double figure(String text, String pattern) {
    Matcher match = Pattern.compile(pattern.replace("#", "([\\d.]+)")).matcher(text);
    assertThat(match.find()).as("%s in %s", pattern, text).isTrue();
    return Double.parseDouble(match.group(1));
  }

  @Test
  void whatWeWouldRunIsWhatAManagerRunsOnTheSameLoad() {
    TestCluster ours = running(Workloads.queue(NAME, 0, 30, 20));
    load(ours);
    double[] hours = {0};
    ours.run(1800, () -> hours[0] += ours.alive(NAME) / 3600.0);

    TestCluster theirs = fixedPool(12);
    load(theirs);
    String text = text(trial(theirs, 1801, 30, true));

    assertThat(text)
        .contains(
            "over 30 min", "6 worker-hours ran", "ran, the SLA was met in 1", "would be met in 1");
    assertThat(figure(text, "would have run ~#\\.")).isCloseTo(hours[0], withinPercentage(10));
    double saved = figure(text, "Saved: ~# worker-hours");
    assertThat(saved).isCloseTo(6 - hours[0], withinPercentage(10));
    assertThat(figure(text, "~# MB of memory")).isCloseTo(saved * 2 * 100, within(2.0));
    assertThat(figure(text, "10 s: ~#")).isGreaterThan(figure(text, "40 s: ~#"));
  }

  @Test
  void aPoolThatIsTooSmallMissesTheSlaAndWeWouldRunMore() {
    TestCluster theirs = fixedPool(5);
    Traffic traffic = load(theirs).batch(20, 3);
    String text = text(trial(theirs, 600, 30, true));
    assertThat(text).contains("ran, the SLA was missed", "would be met", "more, and no saving");
    assertThat(figure(text, "5, 5 ~#% missed"))
        .isCloseTo(100 - 100 * traffic.lateShare(0, 20), within(3.0));
  }

  @Test
  void workersThatTheSlaNeededAreNoSaving() {
    TestCluster theirs = fixedPool(12);
    load(theirs);
    assertThat(text(trial(theirs, 600, 2, true)))
        .contains("would be missed", "Saved: ~0 worker-hours", "Raise workers.max");
  }

  @Test
  void aQueueThatHidesItsJobsPromisesNothing() {
    TestCluster theirs = fixedPool(8);
    theirs.source.show(NAME, () -> QueueReading.of(0, Duration.ZERO));
    assertThat(text(trial(theirs, 100, 30, true))).contains("pass unseen").doesNotContain("Saved");
  }

  @Test
  void workersThatNobodyCountedAreNotCompared() {
    TestCluster theirs = fixedPool(8);
    load(theirs);
    assertThat(text(trial(theirs, 100, 30, false)))
        .contains("Pass --beside")
        .doesNotContain("Saved");
  }

  @Test
  void aTrialThatEndsAtOnceStillHasAPage() {
    TrialReport report = trial(fixedPool(1), 1, 30, true);
    assertThat(report.text()).contains("over 0 s", "short trial");
    assertThat(report.html()).contains("short trial");
  }

  @Test
  void thePageHasEveryQueueAndKeepsNamesAsText() {
    TestCluster theirs =
        running(Workloads.queue(NAME, 8, 8, 20), Workloads.queue("idle", 0, 0, 20));
    load(theirs);
    assertThat(trial(theirs, 100, 30, true).html())
        .contains("<td>&lt;emails&gt;</td>", "<td>idle</td>", "<td>in all</td>", "data-chart")
        .doesNotContain(NAME);
  }

  @Test
  void aCurveKeepsItsMeansAsItsStepsGrow() {
    Curve curve = new Curve();
    curve.add(new Span(0, 500), 4);
    curve.add(new Span(500, 501), 1);
    List<Double> means = curve.means(1001);
    assertThat(means).hasSize(126).startsWith(4.0).endsWith(1.0);
    assertThat(means.get(62)).isEqualTo(2.5);
  }
}
