package dev.queueautoscale.domain.signal;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.signal.ScaleSignal.Action;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScaleSignalTest {
  private static final List<Integer> HOSTS = List.of(10, 20, 10);

  private static ScaleSignal advice(
      List<Integer> hosts, int demand, int workers, boolean strained) {
    int placed = Math.min(demand, hosts.stream().mapToInt(Integer::intValue).sum());
    return ScaleSignal.of(
        new HostGroup(List.of(), hosts, workers, placed, demand - placed, 0), strained);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, false, SCALE_DOWN, 1",
    "20, 20, false, SCALE_DOWN, 1",
    "21, 21, false, SCALE_DOWN, 2",
    "21, 21, true, HOLD, 3",
    "21, 32, false, HOLD, 3",
    "40, 40, false, HOLD, 3",
    "41, 40, true, SCALE_UP, 4",
    "70, 40, true, SCALE_UP, 6"
  })
  void advisesByDemandAgainstCapacity(
      int demand, int workers, boolean strained, Action action, int hosts) {
    assertThat(advice(HOSTS, demand, workers, strained))
        .extracting(ScaleSignal::action, ScaleSignal::recommendedHosts)
        .containsExactly(action, hosts);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 28, 35, 40})
  void noisyDemandRarelyChangesTheAction(int mean) {
    SteadySignal signal = new SteadySignal(ofSeconds(120));
    Random random = new Random(mean);
    int changes = 0;
    Action last = Action.HOLD;
    for (int second = 0; second < 7200; second++) {
      int demand = Math.max(0, (int) (mean + 4 * random.nextGaussian()));
      Action action =
          signal
              .next(
                  advice(HOSTS, demand, Math.min(40, demand), false), Instant.ofEpochSecond(second))
              .action();
      changes += action == last ? 0 : 1;
      last = action;
    }

    assertThat(changes).isLessThan(7200 / 120);
  }

  @Test
  void asksOnceAShortfallLastsGivesBackLateAndStartsAfreshWhenTheHostsChange() {
    SteadySignal signal = new SteadySignal(ofSeconds(120));
    ScaleSignal idle = advice(HOSTS, 0, 0, false);
    assertThat(signal.next(idle, Instant.ofEpochSecond(0)).action()).isEqualTo(Action.HOLD);
    assertThat(signal.next(advice(HOSTS, 41, 40, true), Instant.ofEpochSecond(1)).action())
        .isEqualTo(Action.HOLD);
    assertThat(signal.next(advice(HOSTS, 41, 40, true), Instant.ofEpochSecond(11)).action())
        .isEqualTo(Action.SCALE_UP);
    assertThat(signal.next(idle, Instant.ofEpochSecond(130)).action()).isEqualTo(Action.SCALE_UP);
    assertThat(signal.next(idle, Instant.ofEpochSecond(131))).isEqualTo(idle);
    assertThat(
            signal.next(advice(List.of(10, 20), 0, 0, false), Instant.ofEpochSecond(132)).action())
        .isEqualTo(Action.HOLD);
  }
}
