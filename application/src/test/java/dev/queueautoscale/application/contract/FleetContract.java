package dev.queueautoscale.application.contract;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.fleet.FleetReport;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.testing.TestClock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What every fleet promises. Its config has the workloads a and b, and the exclusive one, cron. */
public abstract class FleetContract {
  protected final TestClock clock = new TestClock();

  protected abstract Fleet fleet();

  private FleetReport resize(Optional<Recommendation> recommendation, Map<String, Instant> leases) {
    for (int tick = 0; tick < 3; tick++) {
      clock.sleep(ofSeconds(1));
      fleet().tend(clock.now());
      fleet().resize(recommendation, leases, clock.now());
    }
    return fleet().report();
  }

  private FleetReport grant(Map<String, Grant> grants, int totalCeiling) {
    return resize(
        Optional.of(
            new Recommendation(
                grants, totalCeiling, "", Restart.NONE, Map.of(), Map.of(), Set.of())),
        Map.of());
  }

  private static int running(FleetReport report, String workload) {
    return report.pools().getOrDefault(workload, PoolReport.NONE).running();
  }

  @Test
  void growsAndShrinksToItsGrantsAndReportsThem() {
    FleetReport grown = grant(Map.of("a", new Grant(3, 3)), 10);
    assertThat(running(grown, "a")).isEqualTo(3);
    assertThat(grown.pools().get("a").grant()).isEqualTo(new Grant(3, 3));
    assertThat(fleet().room().capacity().workers()).isGreaterThanOrEqualTo(3);
    assertThat(running(grant(Map.of("a", new Grant(1, 1)), 10), "a")).isOne();
  }

  @Test
  void holdsWhatItIsNotToldAbout() {
    grant(Map.of("a", new Grant(3, 3)), 10);
    assertThat(running(grant(Map.of("b", new Grant(1, 1)), 10), "a")).isEqualTo(3);
    assertThat(resize(Optional.empty(), Map.of()).live()).isEqualTo(4);
  }

  @Test
  void passesNoCeiling() {
    assertThat(grant(Map.of("a", new Grant(5, 2)), 10).live()).isEqualTo(2);
    assertThat(grant(Map.of("b", new Grant(5, 5)), 4).live()).isEqualTo(4);
  }

  @Test
  void runsAnExclusiveWorkerOnlyUnderItsLease() {
    FleetReport asking = grant(Map.of("cron", new Grant(1, 1)), 10);
    assertThat(asking.live()).isZero();
    assertThat(asking.exclusive()).containsExactly("cron");
    Map<String, Instant> lease = Map.of("cron", clock.now().plusSeconds(4));
    assertThat(resize(Optional.empty(), lease).live()).isOne();
    assertThat(resize(Optional.empty(), lease).live()).isZero();
  }

  @Test
  void drainsToZero() {
    FleetReport before = grant(Map.of("a", new Grant(3, 3), "b", new Grant(2, 2)), 10);
    assertThat(resize(Optional.of(before.toZero()), Map.of()).live()).isZero();
  }
}
