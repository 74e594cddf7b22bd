package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.Predicate;

/**
 * A queue whose every job is known, and what sources of each kind show of it. Times are seconds.
 */
final class PlayedQueue {
  static final int WORKERS = 4;
  static final int SECONDS = 150;

  /** What a source knows beside the length. */
  enum Source {
    /** Stamps, and every outcome. */
    OUTCOMES,
    /** Stamps, and the jobs that it saw leave. */
    STAMPED,
    /** Stamps in whole seconds, and nothing else. */
    TABLE,
    /** When it first saw each job, and those that it saw leave. */
    OPAQUE
  }

  record Job(double arrived, double started, double ended, boolean fails) {
    double waited() {
      return started - arrived;
    }
  }

  final List<Job> jobs = new ArrayList<>();

  /** A trickle that the workers keep up with, and from the 20th second a batch that they don't. */
  PlayedQueue(long seed, int batch) {
    Random random = new Random(seed);
    List<Double> arrivals = new ArrayList<>(Collections.nCopies(batch, 20 + random.nextDouble()));
    for (double at = 3; at < SECONDS - 20; at -= Math.log(1 - random.nextDouble()) / 2) {
      arrivals.add(at);
    }
    Collections.sort(arrivals);
    PriorityQueue<Double> free = new PriorityQueue<>(Collections.nCopies(WORKERS, 0.0));
    for (double arrived : arrivals) {
      double started = Math.max(arrived, free.remove());
      double ended = started + 0.3 + 0.4 * random.nextDouble();
      free.add(ended);
      jobs.add(new Job(arrived, started, ended, random.nextInt(10) == 0));
    }
  }

  long count(Predicate<Job> test) {
    return jobs.stream().filter(test).count();
  }

  /** By a source that has read it at each whole second from {@code since}. */
  QueueReading reading(Source source, int now, int since) {
    List<Job> waiting =
        jobs.stream().filter(job -> job.arrived <= now && job.started > now).toList();
    double oldest = waiting.isEmpty() ? now : waiting.get(0).arrived;
    double stamp =
        switch (source) {
          case OPAQUE -> Math.max(since, Math.ceil(oldest));
          case TABLE -> Math.floor(oldest);
          default -> oldest;
        };
    boolean found = source == Source.OPAQUE && !waiting.isEmpty() && oldest <= since;
    OptionalLong none = OptionalLong.empty();
    OptionalLong departed =
        OptionalLong.of(
            count(
                job ->
                    job.started > Math.max(since, Math.ceil(job.arrived)) && job.started <= now));
    Counters counters =
        switch (source) {
          case TABLE -> Counters.NONE;
          case OUTCOMES ->
              new Counters(
                  OptionalLong.of(count(job -> job.started <= now && job.ended > now)),
                  departed,
                  OptionalLong.of(
                      count(job -> job.ended > since && job.ended <= now && !job.fails)),
                  OptionalLong.of(
                      count(job -> job.ended > since && job.ended <= now && job.fails)));
          default -> new Counters(none, departed, none, none);
        };
    return new QueueReading(
        waiting.size(),
        Optional.of(new Age(Seconds.duration(now - stamp), found)),
        false,
        counters);
  }
}
