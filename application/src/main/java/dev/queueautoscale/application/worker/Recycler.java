package dev.queueautoscale.application.worker;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Decides which of a pool's sound workers should be replaced all the same. */
final class Recycler {
  /** A younger worker that has not become the scheduler never will. */
  private static final Duration FIRST_PATIENCE = ofSeconds(15);

  private static final Duration LONGEST_PATIENCE = ofMinutes(30);

  private final Recycling limits;
  private final Duration boot;

  /** Where a replacement turns out no better, the next one is left alone for longer. */
  private Duration memoryPatience;

  private Duration schedulerPatience = FIRST_PATIENCE;

  Recycler(PoolConfig pool) {
    this.limits = pool.workers().map(WorkerSettings::recycling).orElse(Recycling.NEVER);
    this.boot = pool.boot();
    this.memoryPatience = boot;
  }

  /**
   * Why the worker is due, if it is. While {@code replacing} another, that one may bring a
   * scheduler.
   */
  Optional<String> due(Worker worker, boolean replacing, Instant now) {
    Duration age = worker.age(now);
    if (age.compareTo(boot) < 0) {
      return Optional.empty();
    }
    if (limits.maxAge().filter(most -> age.compareTo(most) > 0).isPresent()) {
      return Optional.of("it is older than workers.max_age_seconds");
    }
    return forMemory(worker, age)
        .or(() -> replacing ? Optional.empty() : forScheduler(worker, age));
  }

  private Optional<String> forMemory(Worker worker, Duration age) {
    double memoryMb = worker.process.usage().orElse(Resources.NONE).memoryMb();
    if (memoryMb <= limits.maxMemoryMb().orElse(Integer.MAX_VALUE)) {
      memoryPatience = worker.first(Worker.Once.WEIGHED) ? boot : memoryPatience;
      return Optional.empty();
    }
    boolean bornHeavy = !worker.was(Worker.Once.WEIGHED);
    if (bornHeavy && age.compareTo(memoryPatience) < 0) {
      return Optional.empty();
    }
    memoryPatience = bornHeavy ? doubled(memoryPatience) : memoryPatience;
    String always = bornHeavy ? ", and has done since it booted; raise that" : "";
    return Optional.of(
        "it uses " + Math.round(memoryMb) + " MB, over workers.max_memory_mb" + always);
  }

  private Optional<String> forScheduler(Worker worker, Duration age) {
    if (worker.is(WorkerStatus.Role.SCHEDULER)) {
      schedulerPatience = FIRST_PATIENCE;
    }
    if (!worker.is(WorkerStatus.Role.TO_BE_REPLACED) || age.compareTo(schedulerPatience) < 0) {
      return Optional.empty();
    }
    boolean again = !schedulerPatience.equals(FIRST_PATIENCE);
    schedulerPatience = doubled(schedulerPatience);
    return Optional.of(
        "delayed jobs need a scheduler, which only a new worker starts"
            + (again ? ", and only with --with-scheduler" : ""));
  }

  private static Duration doubled(Duration patience) {
    return Collections.min(List.of(LONGEST_PATIENCE, patience.multipliedBy(2)));
  }
}
