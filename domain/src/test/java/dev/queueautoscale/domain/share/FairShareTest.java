package dev.queueautoscale.domain.share;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairShareTest {
  private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);

  @Test
  void twoFloodedQueuesLeaveAThirdItsMinimum() {
    List<Claim> claims =
        List.of(
            new Claim("a", 0, 100, true),
            new Claim("b", 0, 100, true),
            new Claim("c", 1, 1, false));
    assertThat(FairShare.divide(claims, 10, NOW))
        .isEqualTo(new Shares(Map.of("a", 5, "b", 4, "c", 1), false));
  }

  @Test
  void theRestGoesInProportionToUnmetDemand() {
    List<Claim> claims = List.of(new Claim("a", 2, 32, true), new Claim("b", 2, 12, true));
    assertThat(FairShare.divide(claims, 12, NOW).workers()).isEqualTo(Map.of("a", 8, "b", 4));
  }

  @Test
  void whenMinimumsDoNotFitWorkloadsWithJobsTakeTurns() {
    List<Claim> claims =
        Stream.of("a", "b", "c", "d", "idle")
            .map(name -> new Claim(name, 1, 5, !name.equals("idle")))
            .toList();
    Map<String, Integer> served = new HashMap<>();
    for (int turn = 0; turn < 2; turn++) {
      Shares shares = FairShare.divide(claims, 2, NOW.plus(FairShare.TURN.multipliedBy(turn)));
      assertThat(shares.takingTurns()).isTrue();
      shares.workers().forEach((name, workers) -> served.merge(name, workers, Integer::sum));
    }
    assertThat(served).isEqualTo(Map.of("a", 1, "b", 1, "c", 1, "d", 1, "idle", 0));
  }

  @Test
  void keepsTotalsPutsMinimumsFirstAndIgnoresInputOrder() {
    for (int seed = 0; seed < 2000; seed++) {
      Random random = new Random(seed);
      List<Claim> claims = new ArrayList<>();
      for (int i = random.nextInt(1, 9); i > 0; i--) {
        int minimum = random.nextInt(4);
        claims.add(new Claim("q" + i, minimum, minimum + random.nextInt(20), random.nextBoolean()));
      }
      int capacity = random.nextInt(80);

      Shares shares = FairShare.divide(claims, capacity, NOW);

      assertThat(shares.workers().values().stream().mapToInt(i -> i).sum())
          .as("seed %d", seed)
          .isEqualTo(Math.min(capacity, claims.stream().mapToInt(Claim::demand).sum()));
      assertThat(shares.takingTurns())
          .isEqualTo(claims.stream().mapToInt(Claim::floor).sum() > capacity);
      for (Claim claim : claims) {
        assertThat(shares.of(claim.workload()))
            .as("seed %d", seed)
            .isBetween(
                shares.takingTurns() ? 0 : claim.floor(),
                shares.takingTurns() ? claim.floor() : claim.demand());
      }
      Collections.shuffle(claims, random);
      assertThat(FairShare.divide(claims, capacity, NOW)).isEqualTo(shares);
    }
  }
}
