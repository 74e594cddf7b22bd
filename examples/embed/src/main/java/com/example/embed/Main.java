package com.example.embed;

import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.embedding.Autoscaler;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Queues a burst of jobs, and prints what the autoscaler sees while its threads work them off. */
public final class Main {
  private static final int JOBS = 100;

  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    JobQueue queue = new JobQueue();
    CountDownLatch left = new CountDownLatch(JOBS);
    for (int i = 0; i < JOBS; i++) {
      queue.add(
          () -> {
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            left.countDown();
          });
    }
    try (Autoscaler autoscaler =
        Autoscaler.builder("embed")
            .queue("thumbnails", Duration.ofSeconds(5), 8, queue::reading, queue::work)
            .start()) {
      while (!left.await(1, TimeUnit.SECONDS)) {
        autoscaler.api().cluster().ifPresent(cluster -> print(cluster.workloads().get(0)));
      }
    }
    System.out.println(JOBS + " jobs done");
  }

  private static void print(WorkloadSummary queue) {
    System.out.printf(
        "%s: %s waiting, %d workers, target %d%n",
        queue.name(),
        queue.pending().map(String::valueOf).orElse("?"),
        queue.currentWorkers(),
        queue.targetWorkers());
  }
}
