package dev.queueautoscale.sim.world;

import java.util.Comparator;
import java.util.PriorityQueue;

/** The jobs being worked on. All advance at one speed, so one clock of work orders their ends. */
final class RunningJobs {
  private record Job(SimWorker worker, double endsAtWork) {}

  private final PriorityQueue<Job> jobs =
      new PriorityQueue<>(Comparator.comparingDouble(Job::endsAtWork));
  private final Contention contention;
  private double now;
  private double work;

  RunningJobs(Contention contention) {
    this.contention = contention;
  }

  int size() {
    return jobs.size();
  }

  /** When the next one ends, if no other starts first. */
  double nextEnd() {
    return jobs.isEmpty()
        ? Double.POSITIVE_INFINITY
        : now + Math.max(0, jobs.element().endsAtWork() - work) * slowdown();
  }

  void advanceTo(double second) {
    work += (second - now) / slowdown();
    now = second;
  }

  void start(SimWorker worker, double second, double duration) {
    advanceTo(second);
    jobs.add(new Job(worker, work + duration));
  }

  /** Ends the next one, and returns its worker. */
  SimWorker endNext() {
    advanceTo(nextEnd());
    return jobs.remove().worker();
  }

  private double slowdown() {
    return contention.slowdown(now, jobs.size());
  }
}
