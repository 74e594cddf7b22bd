package dev.queueautoscale.application.testing;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.SharedLimit;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Real managers on fake hosts, sharing a store and a source, on a virtual clock. */
public final class TestCluster {
  public final TestClock clock = new TestClock();
  public final FakeSource source = new FakeSource();
  public final TestStore store;
  public final List<TestHost> hosts = new ArrayList<>();
  ClusterSettings settings;
  final List<Workload> workloads;
  private final List<Traffic> traffic = new ArrayList<>();

  public TestCluster(boolean enabled, OptionalInt maxTotalWorkers, Workload... workloads) {
    this.settings = new ClusterSettings("shop", enabled, ClusterTiming.DEFAULT, maxTotalWorkers);
    this.store = new TestStore(clock, settings.timing());
    this.workloads = List.of(workloads);
  }

  public static TestCluster of(Workload... workloads) {
    return new TestCluster(true, OptionalInt.empty(), workloads);
  }

  public static TestCluster singleHost(Workload... workloads) {
    return new TestCluster(false, OptionalInt.empty(), workloads);
  }

  public TestHost host(String id, int maxWorkers) {
    return host(id, maxWorkers, Duration.ZERO);
  }

  public TestHost host(String id, int maxWorkers, Duration skew) {
    TestHost host = new TestHost(id, this, maxWorkers, skew);
    hosts.add(host);
    return host;
  }

  /** From a host's next start or reload. */
  public void share(SharedLimit... limits) {
    settings =
        new ClusterSettings(
            "shop",
            settings.enabled(),
            settings.timing(),
            settings.maxTotalWorkers(),
            List.of(limits));
  }

  /** From a host's next start or reload. */
  public void total(int workers) {
    settings =
        new ClusterSettings(
            "shop",
            settings.enabled(),
            settings.timing(),
            OptionalInt.of(workers),
            settings.shared());
  }

  /** Gives a queue jobs that its workers take. */
  public Traffic traffic(String queue, long seed) {
    traffic.add(new Traffic(queue, this, seed));
    return traffic.get(traffic.size() - 1);
  }

  public void run(int seconds) {
    run(seconds, () -> {});
  }

  public void run(int seconds, Runnable afterEachTick) {
    for (int second = 0; second < seconds; second++) {
      traffic.forEach(Traffic::play);
      clock.sleep(ofSeconds(1));
      for (TestHost host : hosts) {
        host.tick();
        afterEachTick.run();
      }
    }
  }

  public int running(String workload) {
    return hosts.stream().mapToInt(host -> host.running(workload)).sum();
  }

  public int alive(String workload) {
    return hosts.stream().mapToInt(host -> host.processes.alive(workload).size()).sum();
  }

  public int starts() {
    return hosts.stream().mapToInt(host -> host.processes.starts).sum();
  }

  public ClusterSummary summary() {
    return store.data().summary().orElseThrow();
  }

  public TestHost leader() {
    return hosts.stream()
        .filter(host -> host.id.equals(summary().leaderId()))
        .findFirst()
        .orElseThrow();
  }
}
