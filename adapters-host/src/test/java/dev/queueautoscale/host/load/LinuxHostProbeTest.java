package dev.queueautoscale.host.load;

import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinuxHostProbeTest {
  private static final long MB = 1 << 20;
  @TempDir private Path root;
  private final TestClock clock = new TestClock();

  private void write(String file, Object content) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), content + "\n");
  }

  private void machine(int... busyTicksPerCpu) throws IOException {
    write("proc/meminfo", "MemTotal: 8192000 kB\nMemFree: 1000 kB\nMemAvailable: 6144000 kB");
    write(
        "proc/stat",
        "cpu  0 0 0 0 0 0 0 0\n"
            + IntStream.range(0, busyTicksPerCpu.length)
                .mapToObj(i -> "cpu" + i + " " + busyTicksPerCpu[i] + " 0 0 999 999 0 0 0")
                .collect(joining("\n")));
  }

  private HostLoad secondLater(LinuxHostProbe probe) {
    clock.sleep(ofSeconds(1));
    return probe.read().orElseThrow();
  }

  private static void assertHalfCoreContainer(HostLoad load) {
    assertThat(load.total()).isEqualTo(new Resources(0.5, 512));
    assertThat(load.used().cores()).isCloseTo(0.1, within(1e-9));
    assertThat(load.used().memoryMb()).isEqualTo(100);
    assertThat(HostCapacity.of(HostLimits.DEFAULT, load, 0, new Resources(0.2, 128)))
        .isEqualTo(new HostCapacity(1, 2, HostCapacity.Limiter.CPU));
  }

  @Test
  void withoutLimitsItReadsTheCpusThatItMayUseAndAvailableMemory() throws IOException {
    machine(0, 0, 0, 0);
    write("proc/self/status", "Cpus_allowed_list:\t0,2-3");
    LinuxHostProbe probe = new LinuxHostProbe(root, clock);
    machine(50, 100, 25, 0);
    assertThat(secondLater(probe))
        .isEqualTo(new HostLoad(new Resources(3, 8000), new Resources(0.75, 2000)));
  }

  @Test
  void followsTheLowestLimitsUpAVersionTwoTree() throws IOException {
    machine(0, 0);
    write("proc/self/cgroup", "0::/pod/app");
    write("proc/self/mountinfo", "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw");
    write("sys/fs/cgroup/pod/app/cpu.max", "max 100000");
    write("sys/fs/cgroup/pod/app/memory.max", "max");
    write("sys/fs/cgroup/pod/cpu.max", "50000 100000");
    write("sys/fs/cgroup/pod/cpu.stat", "usage_usec 1000000");
    write("sys/fs/cgroup/pod/memory.max", 512 * MB);
    write("sys/fs/cgroup/pod/memory.current", 500 * MB);
    write("sys/fs/cgroup/pod/memory.stat", "anon 1\ninactive_file " + 400 * MB);
    LinuxHostProbe probe = new LinuxHostProbe(root, clock);
    write("sys/fs/cgroup/pod/cpu.stat", "usage_usec 1100000");
    assertHalfCoreContainer(secondLater(probe));

    machine(100, 100);
    assertThat(secondLater(probe).used().cores()).as("a quota on a full machine").isEqualTo(0.5);
  }

  @Test
  void followsVersionOneAsDockerMountsIt() throws IOException {
    machine(0, 0);
    write(
        "proc/self/cgroup",
        "5:cpuset:/docker/ab\n4:memory:/docker/ab\n2:cpu,cpuacct:/docker/ab\n0::/");
    write(
        "proc/self/mountinfo",
        """
        1 1 0:1 /docker/ab /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset
        2 1 0:2 /docker/ab /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct
        3 1 0:3 /docker/ab /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory""");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", 50_000);
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", 100_000);
    write("sys/fs/cgroup/cpu,cpuacct/cpuacct.usage", 0);
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", 512 * MB);
    write("sys/fs/cgroup/memory/memory.usage_in_bytes", 500 * MB);
    write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file " + 400 * MB);
    LinuxHostProbe probe = new LinuxHostProbe(root, clock);
    write("sys/fs/cgroup/cpu,cpuacct/cpuacct.usage", 100_000_000);
    assertHalfCoreContainer(secondLater(probe));
  }

  @Test
  void aHostThatCannotBeReadIsUnknown() {
    assertThat(new LinuxHostProbe(root, clock).read()).isEmpty();
  }

  @Test
  void readsThisMachine() {
    HostLoad load = secondLater(new LinuxHostProbe(Path.of("/"), clock));
    assertThat(load.total().cores()).isPositive();
    assertThat(load.memoryPercent()).isStrictlyBetween(0.0, 100.0);
  }
}
