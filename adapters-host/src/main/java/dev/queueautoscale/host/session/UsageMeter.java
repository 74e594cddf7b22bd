package dev.queueautoscale.host.session;

import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.host.proc.ProcessStat;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The CPU and memory of one session, from one sweep to the next. */
final class UsageMeter {
  private final double pageMb;
  private @Nullable Instant lastAt;
  private double lastCpuSeconds;
  private Optional<Resources> usage = Optional.empty();

  UsageMeter(double pageMb) {
    this.pageMb = pageMb;
  }

  void see(List<ProcessStat> session, Instant now) {
    double cpuSeconds = session.stream().mapToDouble(ProcessStat::cpuSeconds).sum();
    if (lastAt != null && now.isAfter(lastAt)) {
      double cores = Math.max(0, cpuSeconds - lastCpuSeconds) / Seconds.between(lastAt, now);
      long pages = session.stream().mapToLong(ProcessStat::residentPages).sum();
      usage = Optional.of(new Resources(cores, pageMb * (double) pages));
    }
    lastAt = now;
    lastCpuSeconds = cpuSeconds;
  }

  Optional<Resources> usage() {
    return usage;
  }
}
