package dev.queueautoscale.benchmarks.placement;

import dev.queueautoscale.benchmarks.AverageTimeBenchmark;
import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.placement.Assignment;
import dev.queueautoscale.domain.placement.Host;
import dev.queueautoscale.domain.placement.Placement;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.FairShare;
import dev.queueautoscale.domain.share.Line;
import dev.queueautoscale.domain.share.Rank;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Sharing a capacity that is a fifth short and placing the shares: on empty hosts, and after every
 * demand has moved a little.
 */
public class PlacementBenchmark extends AverageTimeBenchmark {
  private static final int MEAN_DEMAND = 5;

  /** Workloads on hosts. */
  @Param({"100x100", "1000x10", "1000x100"})
  public String size = "";

  private List<Claim> claims = List.of();
  private List<Host> empty = List.of();
  private List<Host> filled = List.of();

  @Setup
  public void build() {
    int workloads = Integer.parseInt(size.replaceFirst("x.*", ""));
    int hosts = Integer.parseInt(size.replaceFirst(".*x", ""));
    int each = workloads * MEAN_DEMAND * 4 / 5 / hosts;
    Random random = new Random(1);
    List<Claim> before =
        IntStream.range(0, workloads)
            .mapToObj(
                i -> new Claim("queue-" + i, rank(i), 1, random.nextInt(1, 2 * MEAN_DEMAND), true))
            .toList();
    Set<String> names = before.stream().map(Claim::workload).collect(Collectors.toSet());
    empty =
        IntStream.range(0, hosts)
            .mapToObj(
                i ->
                    new Host(
                        "host-" + i,
                        new HostCapacity(each, each, HostCapacity.Limiter.MEMORY),
                        Map.of(),
                        names))
            .toList();
    Assignment placed = place(before, empty);
    filled =
        empty.stream()
            .map(host -> new Host(host.id(), host.capacity(), placed.on(host.id()), names))
            .toList();
    claims =
        before.stream()
            .map(
                claim ->
                    new Claim(
                        claim.workload(),
                        claim.rank(),
                        1,
                        claim.demand() + random.nextInt(-1, 2),
                        true))
            .toList();
  }

  @Benchmark
  public Assignment fromNothing() {
    return place(claims, empty);
  }

  @Benchmark
  public Assignment afterAChange() {
    return place(claims, filled);
  }

  private static Assignment place(List<Claim> claims, List<Host> hosts) {
    Placement placement = new Placement(hosts, claims, Map.of(), List.of());
    placement.place(FairShare.divide(new Line(claims, false), placement::room));
    return placement.finish().assignment();
  }

  private static Rank rank(int workload) {
    return new Rank(workload % 3, Duration.ofSeconds(30));
  }
}
