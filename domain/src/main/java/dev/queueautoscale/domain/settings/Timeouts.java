package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;
import java.util.Optional;

/**
 * When a worker is killed. Without these, its jobs may take as long as they like.
 *
 * @param shutdown how long a worker that was asked to stop is waited for
 * @param job how long one job may run
 */
public record Timeouts(Optional<Duration> shutdown, Optional<Duration> job) {
  public static final Bounds SHUTDOWN = Bounds.positive("shutdown_timeout_seconds");
  public static final Bounds JOB = Bounds.atLeast("max_job_seconds", 1);
  public static final Timeouts NONE = new Timeouts(Optional.empty(), Optional.empty());

  public Timeouts {
    new Rules()
        .check(SHUTDOWN, shutdown.orElse(ofSeconds(1)))
        .check(JOB, job.orElse(ofSeconds(1)))
        .enforce();
  }
}
