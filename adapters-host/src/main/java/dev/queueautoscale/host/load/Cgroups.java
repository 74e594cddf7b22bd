package dev.queueautoscale.host.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The limits that this process's control groups set, in either version of the interface. */
final class Cgroups {
  private static final double MB = 1 << 20;

  /** A quota in cores, and the CPU seconds used under it so far. */
  record Cpu(double cores, double usedSeconds) {}

  /** In mebibytes. Cache that the kernel can drop does not count as used. */
  record Memory(double limit, double used) {}

  private final List<Path> cpu;
  private final List<Path> cpuAccounting;
  private final List<Path> memory;

  Cgroups(Path root) throws IOException {
    cpu = lineage(root, "cpu");
    cpuAccounting = lineage(root, "cpuacct");
    memory = lineage(root, "memory");
  }

  /** The lowest quota from this process's group up. */
  Optional<Cpu> cpu() throws IOException {
    List<Cpu> quotas = new ArrayList<>();
    for (int level = 0; level < cpu.size(); level++) {
      Path group = cpu.get(level);
      boolean v2 = Files.exists(group.resolve("cpu.max"));
      Optional<Double> quota =
          KernelFiles.number(group.resolve(v2 ? "cpu.max" : "cpu.cfs_quota_us"), 0);
      if (quota.isPresent()) {
        double period =
            KernelFiles.number(group.resolve(v2 ? "cpu.max" : "cpu.cfs_period_us"), v2 ? 1 : 0)
                .orElseThrow();
        quotas.add(new Cpu(quota.get() / period, v2 ? usedInV2(group) : usedInV1(level)));
      }
    }
    return quotas.stream().min(Comparator.comparingDouble(Cpu::cores));
  }

  private static double usedInV2(Path group) throws IOException {
    return KernelFiles.number(group.resolve("cpu.stat"), "usage_usec").orElseThrow() / 1e6;
  }

  /** Version 1 counts use in a hierarchy of its own, which may be missing or shallower. */
  private double usedInV1(int level) throws IOException {
    return level < cpuAccounting.size()
        ? KernelFiles.number(cpuAccounting.get(level).resolve("cpuacct.usage"), 0).orElse(0.0) / 1e9
        : 0;
  }

  /** Every limit from this process's group up, since a parent's may be the first to fill. */
  List<Memory> memory() throws IOException {
    List<Memory> limits = new ArrayList<>();
    for (Path group : memory) {
      boolean v2 = Files.exists(group.resolve("memory.max"));
      Optional<Double> limit =
          KernelFiles.number(group.resolve(v2 ? "memory.max" : "memory.limit_in_bytes"), 0);
      if (limit.isPresent()) {
        double used =
            KernelFiles.number(group.resolve(v2 ? "memory.current" : "memory.usage_in_bytes"), 0)
                .orElseThrow();
        String cacheKey = v2 ? "inactive_file" : "total_inactive_file";
        double cache = KernelFiles.number(group.resolve("memory.stat"), cacheKey).orElse(0.0);
        limits.add(new Memory(limit.get() / MB, Math.max(0, used - cache) / MB));
      }
    }
    return limits;
  }

  /** The directories of a controller from this process's group up to where it is mounted. */
  private static List<Path> lineage(Path root, String controller) throws IOException {
    Path membership = root.resolve("proc/self/cgroup");
    List<String[]> groups =
        Files.exists(membership)
            ? Files.readAllLines(membership).stream().map(line -> line.split(":", 3)).toList()
            : List.of();
    Optional<String[]> v1 =
        groups.stream().filter(group -> listed(controller, group[1])).findFirst();
    Optional<Path> own =
        v1.or(() -> groups.stream().filter(group -> group[1].isEmpty()).findFirst())
            .map(group -> Path.of(group[2]));
    for (List<String> mount : KernelFiles.table(root.resolve("proc/self/mountinfo"))) {
      String type = mount.get(mount.indexOf("-") + 1);
      boolean matches =
          v1.isPresent()
              ? type.equals("cgroup") && listed(controller, mount.get(mount.size() - 1))
              : type.equals("cgroup2");
      if (matches && own.isPresent()) {
        // A container often has its own group mounted as the top.
        Path mounted = Path.of(mount.get(3));
        Path top = root.resolve(mount.get(4).substring(1));
        Path leaf =
            own.get().startsWith(mounted)
                ? top.resolve(mounted.relativize(own.get())).normalize()
                : top;
        return Stream.iterate(
                leaf, group -> group != null && group.startsWith(top), Path::getParent)
            .toList();
      }
    }
    return List.of();
  }

  private static boolean listed(String controller, String commaSeparated) {
    return ("," + commaSeparated + ",").contains("," + controller + ",");
  }
}
