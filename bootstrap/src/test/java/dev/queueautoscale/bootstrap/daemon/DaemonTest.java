package dev.queueautoscale.bootstrap.daemon;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.EventLog;
import dev.queueautoscale.application.testing.FakeLauncher;
import dev.queueautoscale.application.testing.FakeSource;
import dev.queueautoscale.application.testing.FakeWorker;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.TestStore;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.bootstrap.daemon.RunOptions.OperatorSignals;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConfigLoader;
import dev.queueautoscale.domain.observation.QueueReading;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real wiring and loop, with only the outside world swapped for fakes. */
class DaemonTest {
  private static final Duration BOOT = ofSeconds(2);
  private static final Duration JOB = ofMillis(1500);

  @TempDir private Path directory;
  private final TestClock clock = new TestClock();
  private final FakeLauncher launcher = new FakeLauncher(clock);
  private final FakeSource source = new FakeSource();
  private final Deque<Instant> waiting = new ArrayDeque<>();
  private final List<Duration> waits = new ArrayList<>();
  private final NavigableMap<Long, Integer> workersBySecond = new TreeMap<>();
  private final Random random = new Random(1);
  private int arrived;

  @Test
  void scalesAQueueThroughAnHourOfVirtualTime() throws IOException {
    Config config =
        new ConfigLoader(
                Files.writeString(
                    directory.resolve("c.yaml"),
                    """
        app: shop
        state_dir: .
        connections: {main: {driver: redis-list, url: "redis://unused.invalid", command: [sh]}}
        queues: {emails: {workers: {min: 0, max: 30}}}
        """),
                Map.of())
            .whole();
    config.home().prepare();
    source.show(
        "emails",
        () ->
            QueueReading.of(
                waiting.size(),
                waiting.isEmpty() ? Duration.ZERO : Duration.between(waiting.peek(), clock.now())));
    EventLog events = new EventLog();

    RunOptions options =
        new RunOptions(
            () -> config,
            false,
            false,
            List.of(events),
            Map.of(),
            new OperatorSignals(this::step, () -> false, () -> false));
    TestStore store = new TestStore(clock, ClusterTiming.DEFAULT);
    Daemon.run(
        config,
        options,
        new ConsoleLog(
            new PrintWriter(Writer.nullWriter()), InstantSource.system(), ConsoleLog.Format.TEXT),
        binder -> {
          binder.bind(Clock.class).toInstance(clock);
          binder.bind(Executor.class).toInstance(Runnable::run);
          binder.bind(OpenSources.Opener.class).toInstance(connection -> source);
          binder.bind(CoordinationStore.class).toInstance(store.link());
          binder.bind(WorkerLauncher.class).toInstance(launcher);
          binder.bind(HostProbe.class).toInstance(HostProbe.unlimited());
        });
    assertThat(new ClusterApi(store.data()).cluster().orElseThrow().workloads())
        .extracting(WorkloadSummary::name)
        .containsExactly("emails");

    assertThat(events.of(Event.ScalingDecisionMade.class)).hasSize(3600);
    assertThat(waits).hasSize(arrived).hasSizeGreaterThan(10_000);
    assertThat(waits.stream().filter(wait -> wait.compareTo(ofSeconds(30)) > 0).count())
        .isLessThan(arrived / 20);
    assertThat(workersBySecond.headMap(300L).values()).containsOnly(0);
    assertThat(
            workersBySecond.subMap(1500L, 1800L).values().stream()
                .mapToInt(i -> i)
                .average()
                .orElseThrow())
        .isBetween(13.0, 19.0);
    assertThat(workersBySecond.tailMap(3400L).values()).containsOnly(0);
    assertThat(events.all()).last().isInstanceOf(Event.AutoscaleManagerStopped.class);
  }

  /** Moves the world on to the clock. The load is half a sine wave that peaks at 10 jobs/s. */
  private boolean step() {
    Instant now = clock.now();
    double progress = (clock.seconds() - 300) / 2700.0;
    // The loop asks eleven times a second: before each of its ten naps, and after the last.
    if (progress > 0
        && progress < 1
        && random.nextDouble() < 10 * Math.sin(Math.PI * progress) / 11) {
      waiting.add(now);
      arrived++;
    }
    for (FakeWorker worker : launcher.running("emails")) {
      if (!waiting.isEmpty()
          && !now.isBefore(worker.startedAt().plus(BOOT))
          && !now.isBefore(worker.busyUntil())) {
        waits.add(Duration.between(waiting.remove(), now));
        worker.workUntil(now.plus(JOB));
      }
    }
    workersBySecond.put(clock.seconds(), launcher.alive().size());
    return clock.seconds() >= 3600;
  }
}
