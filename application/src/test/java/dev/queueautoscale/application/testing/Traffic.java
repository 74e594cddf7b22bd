package dev.queueautoscale.application.testing;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Predicate;

/**
 * A queue's jobs, which a cluster's fake workers take first in, first out. Times are in seconds.
 */
public final class Traffic {
  private record Job(double arrived, double started, double ended) {}

  public double jobsASecond;
  public double jobSeconds = 1;
  public double bootSeconds = 1;

  /** An idle worker looks for a job only this often. */
  public double pollSeconds;

  /** Past so many jobs at once, each takes longer in proportion. */
  public int knee = Integer.MAX_VALUE;

  /** No more jobs than this run at once. */
  public int jobLimit = Integer.MAX_VALUE;

  /** Whether the source says so when that limit has been reached. */
  public boolean showsThrottling;

  /** The workers that take no jobs. */
  public Predicate<FakeWorker> hung = worker -> false;

  /** Whether the framework hands due jobs to workers. */
  public boolean released = true;

  /** Whether every job fails, and is retried at once. */
  public boolean failing;

  /** Otherwise it shows what a Redis list does. */
  public boolean showsJobsInFlight;

  private final String queue;
  private final TestCluster cluster;
  private final Random random;
  private final Deque<Double> waiting = new ArrayDeque<>();
  private final List<Job> taken = new ArrayList<>();
  private final List<Job> running = new ArrayList<>();
  private final Map<FakeWorker, Double> freeAt = new HashMap<>();

  private long failed;

  Traffic(String queue, TestCluster cluster, long seed) {
    this.queue = queue;
    this.cluster = cluster;
    this.random = new Random(seed);
    cluster.source.show(queue, this::reading);
  }

  public Traffic steady(double rate, double seconds) {
    jobsASecond = rate;
    jobSeconds = seconds;
    return this;
  }

  public Traffic batch(int jobs, double seconds) {
    waiting.addAll(Collections.nCopies(jobs, now()));
    jobSeconds = seconds;
    return this;
  }

  /** Of the jobs that arrived since a moment, the share that have waited longer than the SLA. */
  public double lateShare(double since, double sla) {
    List<Double> waits = new ArrayList<>();
    taken.stream()
        .filter(job -> job.arrived >= since)
        .forEach(job -> waits.add(job.started - job.arrived));
    waiting.stream()
        .filter(at -> at >= since && now() - at > sla)
        .forEach(at -> waits.add(now() - at));
    return (double) waits.stream().filter(wait -> wait > sla).count() / waits.size();
  }

  /** Plays the second that is about to pass. */
  void play() {
    double end = now() + 1;
    int takenBefore = taken.size();
    for (double at = now() + gap(); at < end; at += gap()) {
      waiting.add(at);
    }
    List<FakeWorker> workers =
        cluster.hosts.stream()
            .flatMap(host -> host.processes.running(queue).stream())
            .filter(hung.negate())
            .toList();
    while (released && !waiting.isEmpty() && !workers.isEmpty()) {
      FakeWorker worker = Collections.min(workers, Comparator.comparingDouble(this::nextPickup));
      double start = nextPickup(worker);
      if (start >= end) {
        break;
      }
      running.removeIf(job -> job.ended <= start);
      double crowding = Math.max(1, (running.size() + 1.0) / knee);
      Job job =
          new Job(
              waiting.remove(), start, start + jobSeconds * crowding * (0.5 + random.nextDouble()));
      taken.add(job);
      running.add(job);
      freeAt.put(worker, job.ended);
      worker.workUntil(TestClock.START.plus(Seconds.duration(job.ended)));
    }
    running.removeIf(job -> job.ended <= end);
    if (failing) {
      waiting.addAll(Collections.nCopies(taken.size() - takenBefore, end));
      failed += taken.size() - takenBefore;
    }
  }

  private double nextPickup(FakeWorker worker) {
    double ready = Seconds.between(TestClock.START, worker.startedAt()) + bootSeconds;
    double free = freeAt.getOrDefault(worker, ready);
    double start = Math.max(Math.max(now(), free), waiting.element());
    if (running.size() >= jobLimit) {
      start = Math.max(start, running.stream().mapToDouble(Job::ended).min().orElseThrow());
    }
    return pollSeconds > 0 ? free + Math.ceil((start - free) / pollSeconds) * pollSeconds : start;
  }

  private QueueReading reading() {
    Age age = Age.of(Seconds.duration(waiting.isEmpty() ? 0 : now() - waiting.element()));
    OptionalLong unknown = OptionalLong.empty();
    Counters counters =
        new Counters(
            showsJobsInFlight ? OptionalLong.of(running.size()) : unknown,
            OptionalLong.of(taken.size()),
            unknown,
            failed > 0 ? OptionalLong.of(failed) : unknown);
    Optional<Hints.Takeable> takeable =
        released
            ? Optional.empty()
            : Optional.of(new Hints.Takeable(0, Optional.of(Age.of(Duration.ZERO))));
    boolean throttled = showsThrottling && running.size() >= jobLimit;
    Hints hints = new Hints(0, Optional.empty(), takeable, unknown, throttled);
    return new QueueReading(waiting.size(), Optional.of(age), false, counters, hints);
  }

  private double gap() {
    return -Math.log(1 - random.nextDouble()) / jobsASecond;
  }

  private double now() {
    return (double) cluster.clock.seconds();
  }
}
