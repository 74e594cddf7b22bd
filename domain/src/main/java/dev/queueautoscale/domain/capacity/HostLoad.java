package dev.queueautoscale.domain.capacity;

/** What a host has, by its cgroup where that allows less than the machine, and what is in use. */
public record HostLoad(Resources total, Resources used) {
  public double cpuPercent() {
    return total.cores() > 0 ? 100 * used.cores() / total.cores() : 0;
  }

  public double memoryPercent() {
    return total.memoryMb() > 0 ? 100 * used.memoryMb() / total.memoryMb() : 0;
  }
}
