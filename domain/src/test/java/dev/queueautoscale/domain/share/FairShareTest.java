package dev.queueautoscale.domain.share;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.observation.WorkerCounts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FairShareTest {
  private static final Rank URGENT = new Rank(0, ofSeconds(10));
  private static final Rank BULK = new Rank(0, ofSeconds(600));
  private static final Rank VIP = new Rank(1, ofSeconds(600));

  /** Places that suit any workload. */
  private static final class Places implements Room {
    private int left;

    Places(int left) {
      this.left = left;
    }

    @Override
    public int take(String workload, int workers) {
      int taken = Math.min(left, workers);
      left -= taken;
      return taken;
    }

    @Override
    public Room part(double share) {
      return new Places((int) Math.round(share * left));
    }
  }

  private static Shares divide(int room, Claim... claims) {
    return FairShare.divide(new Line(List.of(claims), false), () -> new Places(room));
  }

  private static Claim flood(String name, Rank rank, int jobSeconds) {
    return new Claim(name, rank, 0, 100, true, 0, ofSeconds(jobSeconds));
  }

  private static Claim urgent(int demand, int surge) {
    return new Claim("urgent", URGENT, 0, demand, true, surge, ofSeconds(1));
  }

  @Test
  void minimumsComeFirstThenAWorkerEachThenPriorityThenTheTighterSla() {
    Shares shares =
        divide(
            12,
            new Claim("idle", BULK, 2, 2, false),
            flood("bulk", BULK, 1),
            flood("urgent", URGENT, 1),
            new Claim("vip", VIP, 0, 6, true));
    assertThat(shares.workers()).isEqualTo(Map.of("idle", 2, "bulk", 1, "urgent", 3, "vip", 6));
  }

  @Test
  void equalsShareEvenlyWhateverTheyAskFor() {
    Shares shares =
        divide(
            14,
            new Claim("a", BULK, 0, 1000, true),
            new Claim("b", BULK, 4, 8, true),
            new Claim("c", BULK, 0, 2, true));
    assertThat(shares.workers()).isEqualTo(Map.of("a", 6, "b", 6, "c", 2));
  }

  @ParameterizedTest
  @CsvSource({"3, 5, 60, 5, 2", "3, 20, 60, 3, 4", "9, 20, 60, 1, 0", "3, 5, 2, 7, 0"})
  void longJobsAreKeptOutOfASurgesPlacesButKeepAThirdOfTheRoom(
      int demand, int surge, int jobSeconds, int bulk, int keptFree) {
    Shares shares = divide(10, urgent(demand, surge), flood("bulk", BULK, jobSeconds));
    assertThat(shares.workers()).isEqualTo(Map.of("urgent", demand, "bulk", bulk));
    assertThat(shares.placesOf("urgent")).isEqualTo(demand + keptFree);
  }

  @Test
  void shortJobsBorrowWhatIsKeptFromLongOnes() {
    Shares shares = divide(10, urgent(2, 6), flood("long", BULK, 60), flood("short", BULK, 1));
    assertThat(shares).isEqualTo(new Shares(Map.of("urgent", 2, "long", 2, "short", 6), Map.of()));
  }

  @Test
  void fillsTheRoomPutsMinimumsFirstAndStarvesNobody() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      List<Claim> claims = new ArrayList<>();
      for (int i = random.nextInt(1, 9); i > 0; i--) {
        int minimum = random.nextInt(3);
        claims.add(
            new Claim(
                "q" + i,
                List.of(URGENT, BULK, VIP).get(random.nextInt(3)),
                minimum,
                minimum + random.nextInt(20),
                random.nextBoolean(),
                random.nextInt(20),
                ofSeconds(random.nextInt(6))));
      }
      assertTurnsHold(claims, random.nextInt(1, 30), seed);
    }
  }

  private static void assertTurnsHold(List<Claim> claims, int room, int seed) {
    Turns turns = new Turns();
    Set<String> served = new HashSet<>();
    Shares shares = new Shares(Map.of(), Map.of());
    boolean minimumsFit = claims.stream().mapToInt(Claim::minimum).sum() < room;
    for (int second = 0; second < 200 * claims.size(); second += 20) {
      Shares last = shares;
      Line line =
          turns.line(claims, name -> WorkerCounts.of(last.of(name)), Instant.ofEpochSecond(second));
      shares = FairShare.divide(line, () -> new Places(room));
      int places = 0;
      boolean anyCut = false;
      for (Claim claim : claims) {
        int workers = shares.of(claim.workload());
        assertThat(workers)
            .as("seed %d", seed)
            .isBetween(minimumsFit ? claim.minimum() : 0, claim.demand());
        places += shares.placesOf(claim.workload());
        anyCut |= workers < claim.demand();
        served.add(workers > 0 ? claim.workload() : "");
      }
      assertThat(places).as("seed %d", seed).isBetween(anyCut ? room : 0, room);
    }
    assertThat(served)
        .as("seed %d", seed)
        .containsAll(claims.stream().filter(Claim::wantsTurn).map(Claim::workload).toList());
  }

  @Test
  void aSurgeIsUsualIfItCameLatelyOrTwiceInTheHour() {
    Instant start = Instant.EPOCH;
    Surges once = Surges.NONE.with(16, start).with(3, start.plusSeconds(1));
    assertThat(once.usual(start.plusSeconds(500))).isEqualTo(20);
    assertThat(once.usual(start.plusSeconds(700))).isZero();
    Surges twice = once.with(9, start.plusSeconds(900));
    assertThat(twice.usual(start.plusSeconds(3000))).isEqualTo(12);
    assertThat(twice.usual(start.plusSeconds(3700))).isZero();
  }
}
