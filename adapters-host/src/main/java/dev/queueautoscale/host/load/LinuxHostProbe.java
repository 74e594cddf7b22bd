package dev.queueautoscale.host.load;

import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessStat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the load from {@code /proc} and the cgroup files. The JDK's figures won't do: they round
 * quotas up to whole cores, and count the page cache as used.
 */
public final class LinuxHostProbe implements HostProbe {
  /** Counters of CPU seconds. */
  private record CpuTimes(
      Instant at, int cores, double machineBusy, Optional<Cgroups.Cpu> quota, double own) {}

  private final Path root;
  private final Clock clock;
  private @Nullable Cgroups cgroups;
  private @Nullable CpuTimes last;
  private double usedCores;

  /** The {@code root} is {@code /} outside tests. */
  public LinuxHostProbe(Path root, Clock clock) {
    this.root = root;
    this.clock = clock;
    try {
      last = cpuTimes();
    } catch (IOException | RuntimeException e) {
      last = null;
    }
  }

  @Override
  public Optional<HostLoad> read() {
    try {
      CpuTimes now = cpuTimes();
      double cores =
          Math.min(now.cores(), now.quota().map(Cgroups.Cpu::cores).orElse(Double.MAX_VALUE));
      CpuTimes before = last;
      if (before == null || now.at().isAfter(before.at())) {
        usedCores = before == null ? cores : cores - freeCores(before, now);
        last = now;
      }

      Path meminfo = root.resolve("proc/meminfo");
      double memory = KernelFiles.number(meminfo, "MemTotal:").orElseThrow() / 1024;
      double free = KernelFiles.number(meminfo, "MemAvailable:").orElseThrow() / 1024;
      for (Cgroups.Memory limit : cgroups().memory()) {
        memory = Math.min(memory, limit.limit());
        free = Math.min(free, limit.limit() - limit.used());
      }
      Resources used =
          new Resources(Math.max(0, Math.min(cores, usedCores)), memory - Math.max(0, free));
      return Optional.of(new HostLoad(new Resources(cores, memory), used));
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }

  /** Room under a quota is of no use while the machine has none. */
  private static double freeCores(CpuTimes before, CpuTimes now) {
    double seconds = Seconds.between(before.at(), now.at());
    double own = now.own() - before.own();
    double free = now.cores() - (now.machineBusy() - before.machineBusy() - own) / seconds;
    if (before.quota().isPresent() && now.quota().isPresent()) {
      Cgroups.Cpu quota = now.quota().get();
      double others = quota.usedSeconds() - before.quota().get().usedSeconds() - own;
      return Math.min(free, quota.cores() - others / seconds);
    }
    return free;
  }

  private CpuTimes cpuTimes() throws IOException {
    BitSet allowed = allowedCpus();
    int cores = 0;
    double busyTicks = 0;
    for (List<String> line : KernelFiles.table(root.resolve("proc/stat"))) {
      String name = line.get(0);
      if (name.startsWith("cpu")
          && name.length() > 3
          && (allowed.isEmpty() || allowed.get(Integer.parseInt(name.substring(3))))) {
        cores++;
        // user, nice, system, irq, softirq and steal; not idle or iowait
        for (int column : List.of(1, 2, 3, 6, 7, 8)) {
          busyTicks += Double.parseDouble(line.get(column));
        }
      }
    }
    if (cores == 0) {
      throw new IOException("no CPUs are listed");
    }
    double own = Proc.stat(root.resolve("proc/self")).map(ProcessStat::ownCpuSeconds).orElse(0.0);
    return new CpuTimes(
        clock.now(), cores, busyTicks / ProcessStat.TICKS_PER_SECOND, cgroups().cpu(), own);
  }

  /** From a list such as {@code 0-3,8}. */
  private BitSet allowedCpus() throws IOException {
    BitSet allowed = new BitSet();
    Optional<String> list =
        KernelFiles.value(root.resolve("proc/self/status"), "Cpus_allowed_list:");
    Matcher range = Pattern.compile("(\\d+)(?:-(\\d+))?").matcher(list.orElse(""));
    while (range.find()) {
      String last = Objects.requireNonNullElse(range.group(2), range.group(1));
      allowed.set(Integer.parseInt(range.group(1)), Integer.parseInt(last) + 1);
    }
    return allowed;
  }

  private Cgroups cgroups() throws IOException {
    if (cgroups == null) {
      cgroups = new Cgroups(root);
    }
    return cgroups;
  }
}
