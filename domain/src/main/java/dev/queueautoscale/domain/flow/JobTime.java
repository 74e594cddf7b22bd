package dev.queueautoscale.domain.flow;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.List;

/**
 * The mean time that a job takes, as seconds of work over jobs done, both slowly forgotten.
 *
 * @param sampled whether the source times its jobs, which beats any inference
 */
public record JobTime(double workSeconds, double jobs, boolean sampled) {
  static final JobTime UNKNOWN = new JobTime(0, 0, false);
  private static final Duration GUESS = ofSeconds(2);

  /** Evidence loses a factor e of its weight in this time, so a change of mix shows in a minute. */
  private static final double MEMORY_SECONDS = 60;

  /** Inferred counts are rough, and a mean of fewer jobs would swing the pool. */
  private static final double MIN_INFERRED_JOBS = 5;

  private static final double SHORTEST_SECONDS = 1e-4;

  public boolean measured() {
    return sampled || jobs >= MIN_INFERRED_JOBS;
  }

  public Duration mean() {
    return measured() ? Seconds.duration(Math.max(SHORTEST_SECONDS, workSeconds / jobs)) : GUESS;
  }

  JobTime withSamples(List<Duration> samples, double elapsed) {
    double work = samples.stream().mapToDouble(Seconds::of).sum();
    double kept = sampled ? Math.exp(-elapsed / MEMORY_SECONDS) : 0;
    return new JobTime(workSeconds * kept + work, jobs * kept + samples.size(), true);
  }

  JobTime withInferred(double work, double finished, double elapsed) {
    if (sampled) {
      return this;
    }
    // Never forget so much that a measurement turns back into the guess.
    double kept =
        Math.max(
            Math.exp(-elapsed / MEMORY_SECONDS),
            Math.min(1, 2 * MIN_INFERRED_JOBS / Math.max(1, jobs)));
    return new JobTime(workSeconds * kept + work, jobs * kept + finished, false);
  }
}
