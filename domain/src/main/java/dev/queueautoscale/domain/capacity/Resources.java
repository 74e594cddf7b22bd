package dev.queueautoscale.domain.capacity;

import java.util.List;
import java.util.Optional;

/** An amount of CPU, in cores, and of memory, in mebibytes. */
public record Resources(double cores, double memoryMb) {
  public static final Resources NONE = new Resources(0, 0);

  public Resources plus(Resources other) {
    return new Resources(cores + other.cores, memoryMb + other.memoryMb);
  }

  public Resources times(double factor) {
    return new Resources(cores * factor, memoryMb * factor);
  }

  /** What is left of each after taking {@code other} away, never below zero. */
  public Resources beyond(Resources other) {
    return new Resources(Math.max(0, cores - other.cores), Math.max(0, memoryMb - other.memoryMb));
  }

  public Resources atLeast(Resources other) {
    return new Resources(Math.max(cores, other.cores), Math.max(memoryMb, other.memoryMb));
  }

  public static Optional<Resources> mean(List<Resources> all) {
    return all.stream().reduce(Resources::plus).map(sum -> sum.times(1.0 / all.size()));
  }
}
