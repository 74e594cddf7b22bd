package dev.queueautoscale.application.host;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out this host's capacity from its load and from what its workers have been seen to use. */
public final class CapacityMeter {
  private static final Resources GUESSED_COST = new Resources(0.2, 128);

  /** Idle workers measure near nothing, which would make any host look endless. */
  private static final Resources LEAST_COST = new Resources(0.01, 4);

  /** A younger worker is still booting, so its use says little about its cost. */
  private static final Duration SETTLED = ofSeconds(3);

  /** A cost rises at once but falls by a factor e in this time, since idle workers get busy. */
  private static final double COST_MEMORY_SECONDS = 60;

  /** One busy second, such as a boot, should not look like a full host. */
  private static final double CPU_MEMORY_SECONDS = 3;

  /** The capacity, and the load behind it if that could be read. */
  public record Measure(HostCapacity capacity, Optional<HostLoad> load, double usableCores) {}

  private final HostProbe probe;
  private final HostLimits limits;
  private @Nullable Resources measuredCost;
  private @Nullable Instant lastAt;
  private double busyCores;
  private int lastCapacity;
  private int earned;

  public CapacityMeter(HostProbe probe, HostLimits limits) {
    this.probe = probe;
    this.limits = limits;
  }

  /** The host is {@code planned} to run so many workers. */
  public Measure measure(List<WorkerUsage> workers, int planned, Instant now) {
    // Or on a busy host, every worker that exited or made way would take its place with it.
    earned = Math.min(planned, Math.max(earned, workers.size()));
    Optional<HostLoad> read = probe.read();
    if (read.isEmpty()) {
      return new Measure(
          HostCapacity.unmeasured(limits, Math.max(workers.size(), lastCapacity)), read, 0);
    }
    double elapsed = lastAt == null ? Double.POSITIVE_INFINITY : Seconds.between(lastAt, now);
    lastAt = now;
    Resources total = read.get().total();
    busyCores +=
        (read.get().used().cores() - busyCores) * (1 - Math.exp(-elapsed / CPU_MEMORY_SECONDS));
    Resources used = new Resources(busyCores, read.get().used().memoryMb());
    Resources cost = cost(workers, elapsed);

    // Booting workers have yet to take what they will, and a burst of starts must not spend it
    // twice.
    Resources promised =
        workers.stream()
            .filter(worker -> worker.age().compareTo(SETTLED) < 0)
            .map(worker -> cost.beyond(worker.resources().orElse(Resources.NONE)))
            .reduce(Resources.NONE, Resources::plus);
    HostCapacity capacity =
        HostCapacity.of(limits, new HostLoad(total, used.plus(promised)), workers.size(), cost)
            .keeping(earned);
    lastCapacity = capacity.workers();
    return new Measure(
        capacity, Optional.of(new HostLoad(total, used)), limits.usableCores(total.cores()));
  }

  private Resources cost(List<WorkerUsage> workers, double elapsed) {
    List<Resources> settled =
        workers.stream()
            .filter(worker -> worker.age().compareTo(SETTLED) >= 0)
            .flatMap(worker -> worker.resources().stream())
            .toList();
    if (!settled.isEmpty()) {
      Resources mean =
          settled.stream()
              .reduce(Resources.NONE, Resources::plus)
              .times(1.0 / settled.size())
              .atLeast(LEAST_COST);
      measuredCost =
          measuredCost == null
              ? mean
              : mean.atLeast(measuredCost.times(Math.exp(-elapsed / COST_MEMORY_SECONDS)));
    }
    return Objects.requireNonNullElse(measuredCost, GUESSED_COST);
  }
}
