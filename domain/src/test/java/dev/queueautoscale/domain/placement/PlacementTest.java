package dev.queueautoscale.domain.placement;

import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.FairShare;
import dev.queueautoscale.domain.share.Line;
import dev.queueautoscale.domain.share.Rank;
import dev.queueautoscale.domain.share.Room;
import dev.queueautoscale.domain.share.Shares;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  private static final Rank RANK = new Rank(0, ofSeconds(30));

  private static Placement placement(List<Host> hosts) {
    return new Placement(hosts, List.of(), Map.of(), List.of());
  }

  private static Assignment place(List<Host> hosts, Shares shares) {
    Placement placement = placement(hosts);
    placement.place(shares);
    return placement.finish().assignment();
  }

  @Test
  void fillsHostsInProportionToTheirCapacity() {
    Assignment placed =
        place(
            List.of(host("big", 30, Map.of("a", 0)), host("small", 10, Map.of("a", 0))),
            new Shares(Map.of("a", 8), Map.of()));
    assertThat(placed.byHost()).isEqualTo(Map.of("big", Map.of("a", 6), "small", Map.of("a", 2)));
  }

  @Test
  void overbooksOnlyTheCpuAndOnlyForTheFirstWorkerOfAWorkloadWithJobs() {
    HostCapacity busy = new HostCapacity(1, 3, HostCapacity.Limiter.CPU);
    Set<String> names = Set.of("held", "idle", "a", "b", "c");
    List<Claim> claims =
        names.stream().map(name -> new Claim(name, RANK, 0, 9, !name.equals("idle"))).toList();
    Host host = new Host("h", busy, Map.of("held", 1), names);
    Room room = new Placement(List.of(host), claims, Map.of(), List.of()).room();
    assertThat(Stream.of("held", "idle", "a", "b", "c").map(name -> room.take(name, 9)))
        .containsExactly(1, 0, 1, 1, 0);
  }

  @Test
  void whateverTheRoomGivesIsPlacedWithinEveryRuleAndNothingMoreWouldFit() {
    for (int seed = 0; seed < 1000; seed++) {
      Random random = new Random(seed);
      List<Host> hosts = new ArrayList<>();
      for (int i = random.nextInt(1, 5); i > 0; i--) {
        Set<String> able = WORKLOADS.stream().filter(any -> random.nextBoolean()).collect(toSet());
        Host any =
            host(
                "h" + i,
                random.nextInt(1, 8),
                able.stream()
                    .collect(Collectors.toMap(name -> name, name -> random.nextInt(1, 4))));
        hosts.add(new Host(any.id(), any.capacity(), any.workers(), able));
      }
      Map<String, Integer> perHost = Map.of("a", random.nextInt(1, 4));
      List<Claim> claims =
          WORKLOADS.stream()
              .map(name -> new Claim(name, RANK, 0, random.nextInt(10), true))
              .toList();
      Placement placement = new Placement(hosts, claims, perHost, List.of());
      Shares shares = FairShare.divide(new Line(claims, false), placement::room);
      placement.place(shares);
      Assignment placed = placement.finish().assignment();

      assertHolds(placed, hosts, shares, seed);
      for (Host host : hosts) {
        assertThat(host.able()).containsAll(placed.on(host.id()).keySet());
        assertThat(placed.on(host.id()).getOrDefault("a", 0)).isLessThanOrEqualTo(perHost.get("a"));
      }
      assertThat(WORKLOADS.stream().mapToInt(shares::of).sum())
          .as("seed %d", seed)
          .isEqualTo(mostThatFit(hosts, claims, perHost));
    }
  }

  /**
   * The smallest cut: some workloads get their demand, and the others all that their hosts hold.
   */
  private static int mostThatFit(
      List<Host> hosts, List<Claim> claims, Map<String, Integer> perHost) {
    int least = Integer.MAX_VALUE;
    for (int subset = 0; subset < 1 << claims.size(); subset++) {
      List<String> others = new ArrayList<>();
      int workers = 0;
      for (int i = 0; i < claims.size(); i++) {
        if ((subset >> i & 1) == 0) {
          workers += claims.get(i).demand();
        } else {
          others.add(claims.get(i).workload());
        }
      }
      for (Host host : hosts) {
        int allowed =
            others.stream()
                .filter(host.able()::contains)
                .mapToInt(name -> perHost.getOrDefault(name, 99))
                .sum();
        workers += Math.min(allowed, host.capacity().workers());
      }
      least = Math.min(least, workers);
    }
    return least;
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
          WORKLOADS.stream()
              .map(name -> new Claim(name, RANK, 0, random.nextInt(30), true))
              .toList();
      Shares shares = FairShare.divide(new Line(claims, false), placement(hosts)::room);

      Assignment placed = place(hosts, shares);

      assertHolds(placed, hosts, shares, seed);
      Collections.shuffle(hosts, random);
      assertThat(place(hosts, shares)).as("seed %d", seed).isEqualTo(placed);
      List<Host> settled =
          hosts.stream()
              .map(host -> new Host(host.id(), host.capacity(), placed.on(host.id()), host.able()))
              .toList();
      assertThat(place(settled, shares)).as("seed %d", seed).isEqualTo(placed);

      Placement evening = placement(settled);
      assertThat(evening.rebalance(Set.copyOf(WORKLOADS), 1000))
          .as("moves end, seed %d", seed)
          .isLessThan(100);
      assertHolds(evening.finish().assignment(), hosts, shares, seed);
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
