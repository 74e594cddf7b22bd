package dev.queueautoscale.drivers.api;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a worker's command and its driver tell of how it works, where the config does not. */
public record Habits(int concurrency, Duration sleep) {
  private static final double LARAVEL_SLEEP_SECONDS = 3;

  /** Without a flag the concurrency is taken to be 1, which errs towards more workers. */
  public static Habits of(Driver driver, List<String> command) {
    Flags flags = Flags.of(command);
    Optional<Double> concurrency =
        driver == Driver.SIDEKIQ || driver == Driver.CELERY
            ? flags.number("-c", "--concurrency")
            : Optional.empty();
    if (driver == Driver.RQ && flags.has("worker-pool")) {
      concurrency = flags.number("-n", "--num-workers");
    }
    return new Habits(
        Math.max(1, concurrency.orElse(1.0).intValue()),
        Seconds.duration(
            driver.isLaravel() ? flags.number("--sleep").orElse(LARAVEL_SLEEP_SECONDS) : 0));
  }
}
