package dev.queueautoscale.application.remote;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.testing.FakeWorker;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Traffic;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Another autoscaler follows our advice, some time later. */
class AdviceTest {
  private static final int SLA = 90;

  private final Deque<Integer> advice = new ArrayDeque<>();
  private TestCluster cluster;
  private TestHost manager;
  private TestHost platform;
  private Workload workload;
  private long workerSeconds;

  private void start(boolean counted, int lag) {
    Platform get =
        new Platform() {
          @Override
          public Map<String, FleetState> read(Set<String> fleets) {
            return Map.of("", FleetState.counted(platform.running("jobs"), OptionalInt.empty(), 0));
          }

          @Override
          public boolean resize(String fleet, int from, int to) {
            throw new AssertionError("advice is never written");
          }

          @Override
          public Duration pace() {
            return ofSeconds(3);
          }
        };
    var fleet =
        new RemoteFleet(
            "advice",
            Optional.of(get).filter(any -> counted),
            "",
            true,
            Optional.empty(),
            Optional.empty());
    workload = Workloads.queue("jobs", 0, 100, SLA).runBy(Optional.of(fleet));
    cluster = TestCluster.singleHost(workload);
    manager = cluster.host("manager", 1).start();
    platform = cluster.host("platform", 1).start();
    platform.suspended = true;
    advice.addAll(Collections.nCopies(lag, 0));
  }

  private void run(int seconds) throws WorkerLauncher.LaunchException {
    for (int second = 0; second < seconds; second++) {
      cluster.run(1);
      advice.add(desired().orElse(advice.getLast()));
      int followed = advice.remove();
      while (platform.running("jobs") < followed) {
        platform.processes.launch(workload, "");
      }
      platform.processes.running("jobs").stream().skip(followed).forEach(FakeWorker::askToStop);
      workerSeconds += followed;
    }
  }

  private Optional<Integer> desired() {
    return cluster.summary().workload("jobs").orElseThrow().desiredWorkers();
  }

  @ParameterizedTest
  @CsvSource({"true, 30, true", "false, 30, false", "false, 5, false"})
  void jobsAreOnTimeAndThePoolDoesNotSwing(boolean counted, int lag, boolean showsJobs)
      throws Exception {
    start(counted, lag);
    Traffic traffic = cluster.traffic("jobs", 1);
    traffic.showsJobsInFlight = showsJobs;
    double work = 0;
    for (int rate : List.of(2, 8, 1, 0, 5, 0, 0, 0)) {
      traffic.steady(rate, 2);
      run(400);
      work += rate * 2 * 400;
    }

    assertThat(traffic.lateShare(0, SLA)).isLessThan(0.05);
    assertThat(workerSeconds / work).isLessThan(1.8);
    assertThat(platform.running("jobs")).as(cluster.summary().workloads().get(0).reason()).isZero();
  }

  @Test
  void aManagerThatRestartsBlindKeepsTheLastAdvice() throws Exception {
    start(false, 30);
    cluster.traffic("jobs", 1).steady(4, 2);
    run(400);
    int before = desired().orElseThrow();
    cluster.source.down = true;
    manager.crash();
    manager.start();
    run(60);

    assertThat(before).isPositive();
    assertThat(desired()).contains(before);
  }

  @Test
  void oneThatHasNeverSeenItsQueueGivesNoAdvice() throws Exception {
    start(false, 30);
    cluster.source.down = true;
    run(60);

    assertThat(desired()).isEmpty();
  }
}
