package dev.queueautoscale.domain.placement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.FairShare;
import dev.queueautoscale.domain.share.Shares;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final List<String> WORKLOADS = List.of("a", "b", "c");

  private static Host host(String id, int capacity, Map<String, Integer> workers) {
    return new Host(
        id,
        new HostCapacity(capacity, capacity, HostCapacity.Limiter.MEMORY),
        workers,
        Set.copyOf(WORKLOADS));
  }

  private static Assignment place(List<Host> hosts, Shares shares) {
    Placement placement = new Placement(hosts, 0);
    placement.place(shares);
    return placement.assignment();
  }

  @Test
  void fillsHostsInProportionToTheirCapacity() {
    Assignment placed =
        place(
            List.of(host("big", 30, Map.of("a", 0)), host("small", 10, Map.of("a", 0))),
            new Shares(Map.of("a", 8), false));
    assertThat(placed.byHost()).isEqualTo(Map.of("big", Map.of("a", 6), "small", Map.of("a", 2)));
  }

  @Test
  void overbooksOnlyTheCpuAndOnlyForWorkloadsWithJobs() {
    List<Host> hosts =
        List.of(
            new Host("h", new HostCapacity(1, 3, HostCapacity.Limiter.CPU), Map.of(), Set.of()));
    assertThat(IntStream.of(0, 2, 9).map(withJobs -> new Placement(hosts, withJobs).capacity()))
        .containsExactly(1, 2, 3);
  }

  @Test
  void keepsTotalsAndCapacitiesIgnoresOrderAndMovesNothingWithoutCause() {
    for (int seed = 0; seed < 2000; seed++) {
      Random random = new Random(seed);
      List<Host> hosts = new ArrayList<>();
      for (int i = random.nextInt(1, 7); i > 0; i--) {
        hosts.add(
            host(
                "h" + i,
                random.nextInt(1, 25),
                WORKLOADS.stream()
                    .collect(Collectors.toMap(name -> name, name -> random.nextInt(6)))));
      }
      List<Claim> claims =
          WORKLOADS.stream().map(name -> new Claim(name, 0, random.nextInt(30), true)).toList();
      Shares shares = FairShare.divide(claims, new Placement(hosts, 0).capacity(), Instant.EPOCH);

      Assignment placed = place(hosts, shares);

      assertHolds(placed, hosts, shares, seed);
      Collections.shuffle(hosts, random);
      assertThat(place(hosts, shares)).as("seed %d", seed).isEqualTo(placed);
      List<Host> settled =
          hosts.stream()
              .map(host -> new Host(host.id(), host.capacity(), placed.on(host.id()), host.able()))
              .toList();
      assertThat(place(settled, shares)).as("seed %d", seed).isEqualTo(placed);

      Placement evening = new Placement(settled, 0);
      assertThat(evening.rebalance(Set.copyOf(WORKLOADS), 1000))
          .as("moves end, seed %d", seed)
          .isLessThan(100);
      assertHolds(evening.assignment(), hosts, shares, seed);
    }
  }

  private static void assertHolds(Assignment placed, List<Host> hosts, Shares shares, int seed) {
    WORKLOADS.forEach(
        name ->
            assertThat(placed.totals().getOrDefault(name, 0))
                .as("seed %d", seed)
                .isEqualTo(shares.of(name)));
    hosts.forEach(
        host ->
            assertThat(placed.on(host.id()).values().stream().mapToInt(i -> i).sum())
                .as("seed %d", seed)
                .isBetween(0, host.capacity().workers()));
  }

  @Test
  void roomThatOneHostMayStillUseIsGivenToNoOther() {
    assertThat(Ceilings.split(10, List.of(new Ceilings.Need(0, 7), new Ceilings.Need(10, 1))))
        .containsExactly(0, 3);
    assertThat(Ceilings.split(10, List.of(new Ceilings.Need(0, 0), new Ceilings.Need(12, 3))))
        .containsExactly(0, 10);
  }
}
