package com.example.embed;

import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** One queue in memory. */
final class JobQueue {
  private record Job(Instant queuedAt, Runnable work) {}

  private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();

  void add(Runnable work) {
    jobs.add(new Job(Instant.now(), work));
  }

  /** What the autoscaler sees: how many jobs wait, and for how long the oldest has. */
  QueueReading reading() {
    Job oldest = jobs.peek();
    return QueueReading.of(
        jobs.size(),
        oldest == null ? Duration.ZERO : Duration.between(oldest.queuedAt(), Instant.now()));
  }

  /** One worker. */
  void work(BooleanSupplier stopping) throws InterruptedException {
    while (!stopping.getAsBoolean()) {
      Job job = jobs.poll();
      if (job == null) {
        Thread.sleep(20);
      } else {
        job.work().run();
      }
    }
  }
}
