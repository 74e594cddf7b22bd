package com.example.embed;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.Intent;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.Ports;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Queues a burst of jobs, and prints what the manager sees while its threads work them off. */
public final class Main {
  private static final int JOBS = 100;

  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    Clock clock = new MonotonicClock();
    JobQueue queue = new JobQueue();
    CountDownLatch left = new CountDownLatch(JOBS);
    for (int i = 0; i < JOBS; i++) {
      queue.add(
          clock.now(),
          () -> {
            clock.sleep(Duration.ofMillis(200));
            left.countDown();
          });
    }

    // This source never blocks, so the loop's own thread can read it.
    Ports ports =
        Ports.inMemory(
            clock,
            new Sources(Map.of("memory", queue)),
            Runnable::run,
            new ThreadLauncher(queue, clock),
            event -> {});
    ControlLoop loop =
        new ControlLoop(
            new Manager(ManagerConfig.alone("embed", List.of(thumbnails())), ports), clock);
    Thread manager =
        new Thread(() -> loop.run(() -> left.getCount() > 0 ? Intent.RUN : Intent.DRAIN));
    manager.start();

    ClusterApi api = new ClusterApi(ports.store());
    while (!left.await(1, TimeUnit.SECONDS)) {
      api.cluster().ifPresent(Main::print);
    }
    manager.join();
    System.out.println(JOBS + " jobs done");
  }

  private static Workload thumbnails() {
    WorkloadSettings profile = Profile.BALANCED.settings();
    return new Workload(
        "thumbnails",
        Workload.Kind.QUEUE,
        "memory",
        "in-memory",
        List.of("thumbnails"),
        profile
            .withSla(profile.sla().withTarget(Duration.ofSeconds(5)))
            .withWorkers(profile.workers().withBounds(0, 8)),
        // Only a launcher gives a command its meaning, and this one needs none.
        new WorkerCommand(List.of("thread"), Path.of(""), Map.of()));
  }

  private static void print(ClusterSummary cluster) {
    for (WorkloadSummary each : cluster.workloads()) {
      System.out.printf(
          "%s: %s waiting, %d workers, target %d%n",
          each.name(),
          each.pending().map(String::valueOf).orElse("?"),
          each.currentWorkers(),
          each.targetWorkers());
    }
  }
}
