package dev.queueautoscale.bootstrap.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.leader.Observer;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.ManualWiring;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.LocalFleet;
import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.drivers.redislist.ListLayout;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.coordination.RedisControlStore;
import dev.queueautoscale.redis.coordination.RedisCoordinationStore;
import dev.queueautoscale.redis.coordination.RedisSampleStore;
import dev.queueautoscale.redis.source.RedisSource;
import dev.queueautoscale.redis.testing.LocalRedis;
import io.lettuce.core.api.sync.RedisCommands;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Many real managers in one JVM on a real Redis, with 1,000 workloads whose workers are only
 * counted.
 */
class ClusterSizeRun {
  private static final int WORKLOADS = 1000;
  private static final int WARM_UP_TICKS = 30;
  private static final int TICKS = 30;

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 100})
  void ticks(int hosts, @TempDir Path directory) throws Exception {
    List<Workload> workloads =
        IntStream.range(0, WORKLOADS).mapToObj(i -> Workloads.queue("queue-" + i, 1, 10)).toList();
    Timings leader = new Timings();
    Timings followers = new Timings();
    ScheduledExecutorService threads = Executors.newScheduledThreadPool(hosts);
    try (LocalRedis redis = new LocalRedis(directory);
        Closeables resources = new Closeables()) {
      RedisCommands<String, String> client = redis.client();
      workloads.stream()
          .limit(WORKLOADS / 5)
          .forEach(
              workload ->
                  client.rpush(
                      workload.name(),
                      IntStream.range(0, 50).mapToObj(String::valueOf).toArray(String[]::new)));
      RedisEndpoint endpoint = RedisUrl.parse(redis.url());
      AtomicBoolean measuring = new AtomicBoolean();
      for (int host = 0; host < hosts; host++) {
        AtomicBoolean led = new AtomicBoolean();
        Manager manager =
            manager(
                "host-" + host,
                workloads,
                endpoint,
                event -> led.compareAndSet(false, event instanceof Event.ClusterSummaryPublished),
                resources);
        threads.scheduleAtFixedRate(
            () -> {
              double millis = Timings.millis(manager::tick);
              if (measuring.get()) {
                (led.get() ? leader : followers).add(millis);
              }
            },
            1000L * host / hosts,
            1000,
            TimeUnit.MILLISECONDS);
      }
      Thread.sleep(1000L * WARM_UP_TICKS);
      client.configResetstat();
      double cpuBefore = cpuSeconds(client);
      measuring.set(true);
      Thread.sleep(1000L * TICKS);
      measuring.set(false);

      double redisPercent = 100 * (cpuSeconds(client) - cpuBefore) / TICKS;
      double reads = figure(client.info("commandstats"), "cmdstat_llen:calls=") / TICKS;
      ClusterSummary summary =
          resources
              .add(new RedisCoordinationStore(endpoint, "shop", ClusterTiming.DEFAULT))
              .summary()
              .orElseThrow();
      threads.shutdownNow();
      assertThat(summary.managerCount()).isEqualTo(hosts);
      System.out.printf(
          "cluster of %d with %d workers: %.0f queue reads a second, Redis at %.0f%% of a core; ms a tick: leader %s; followers %s%n",
          hosts,
          summary.totalWorkers(),
          reads,
          redisPercent,
          leader,
          hosts > 1 ? followers : "none");
    }
  }

  private static Manager manager(
      String id,
      List<Workload> workloads,
      RedisEndpoint redis,
      EventSink events,
      Closeables resources) {
    Clock clock = new SystemClock();
    CurrentConfig config = new CurrentConfig();
    QueueSource source =
        resources.add(
            new RedisSource(redis, new ListLayout(ListLayout.Head.LEFT), InstantSource.system()));
    config.set(
        new ManagerConfig(
            new ClusterSettings("shop", true, ClusterTiming.DEFAULT, OptionalInt.empty()),
            new ManagerInfo(
                new ManagerIdentity(id, id, id, 1),
                "test",
                new Fingerprint(Map.of("main", "x"), "")),
            Catalog.of(workloads),
            Map.of("main", source),
            HostLimits.DEFAULT,
            Secrets.NONE));
    Faults faults = new Faults(events);
    SampleStores samples =
        resources.add(
            new SampleStores(
                new RedisSampleStore(redis, "shop", "pickups"),
                new RedisSampleStore(redis, "shop", "spawns")));
    Manager manager =
        ManualWiring.manager(
            config,
            new LocalFleet(
                config, VirtualWorker.launcher(clock), HostProbe.unlimited(), faults, events),
            new Observer(
                new QueueWatcher(Runnable::run, events),
                samples,
                OutsideWorkers.NONE,
                faults,
                events),
            resources.add(new RedisCoordinationStore(redis, "shop", ClusterTiming.DEFAULT)),
            resources.add(new RedisControlStore(redis, "shop", events)),
            clock,
            events);
    manager.start();
    return manager;
  }

  private static double cpuSeconds(RedisCommands<String, String> client) {
    return figure(client.info("cpu"), "used_cpu_sys:")
        + figure(client.info("cpu"), "used_cpu_user:");
  }

  private static double figure(String info, String name) {
    return Double.parseDouble(
        Pattern.compile(name + "([\\d.]+)")
            .matcher(info)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }
}
