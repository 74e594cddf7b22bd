package dev.queueautoscale.domain.saturation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.sizing.Feed;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workers that sit idle while 500 jobs wait, in a pool of at most 30. */
class HeldBackTest {
  private final List<Decision> decisions = new ArrayList<>();
  private int firstWorkers = 6;

  /** The pool follows its target. It has as many jobs {@code running} as that says of its size. */
  private void play(
      Strategy strategy,
      boolean bootsCounted,
      int seconds,
      IntBinaryOperator running,
      IntUnaryOperator doneASecond) {
    Feed feed = new Feed(Feed.settings(strategy, 0, 30));
    OptionalInt booting = bootsCounted ? OptionalInt.of(0) : OptionalInt.empty();
    int workers = firstWorkers;
    long done = 0;
    for (int second = 0; second < seconds; second++) {
      done += doneASecond.applyAsInt(workers);
      QueueReading reading =
          Feed.counted(500, 5 + second, running.applyAsInt(second, workers), done, 0);
      decisions.add(
          feed.see(second, new WorkerCounts(workers, 0, 0, booting, OptionalInt.empty()), reading));
      workers = decisions.get(second).target();
    }
  }

  private List<Integer> targetsFrom(int second) {
    return decisions.stream().skip(second).map(Decision::target).toList();
  }

  @ParameterizedTest
  @CsvSource({"DEADLINE, 0, 0", "DEADLINE, 2, 0", "DEADLINE, 2, 2", "HYBRID, 2, 2"})
  void thePoolKeepsOneSpareAndSaysWhy(Strategy strategy, int limit, int rate) {
    play(strategy, true, 300, (second, workers) -> Math.min(limit, workers), workers -> rate);
    assertThat(targetsFrom(15)).containsOnly(limit + 1, limit + 2);
    assertThat(decisions.subList(15, 300))
        .allSatisfy(
            decision ->
                assertThat(decision.reason()).contains("held back").doesNotContain("workers.max"));
  }

  @Test
  void workersThatMayStillBeBootingAreNotStoppedAtOnce() {
    play(Strategy.DEADLINE, false, 200, (second, workers) -> 2, workers -> 0);
    assertThat(targetsFrom(0).subList(0, 60)).isSorted();
    assertThat(targetsFrom(90)).containsOnly(3, 4);
  }

  @Test
  void aPoolFromZeroThatNeverTakesAJobIsNotBootingForEver() {
    firstWorkers = 0;
    play(
        Strategy.DEADLINE,
        false,
        520,
        (second, workers) -> second < 500 ? 0 : workers,
        workers -> 0);
    assertThat(targetsFrom(0).subList(0, 300)).isSorted();
    assertThat(targetsFrom(400).subList(0, 100)).isSubsetOf(1, 2);
    assertThat(decisions.get(400).reason()).contains("held back");
    assertThat(targetsFrom(515)).containsOnly(30);
  }

  @Test
  void thePoolGrowsAsSoonAsTheLimitIsLifted() {
    play(
        Strategy.DEADLINE,
        true,
        130,
        (second, workers) -> second < 100 ? 2 : workers,
        workers -> 0);
    assertThat(targetsFrom(110)).containsOnly(30);
  }

  @Test
  void workersThatAreBusierThanTheyShowAreGivenBack() {
    play(Strategy.DEADLINE, true, 200, (second, workers) -> workers / 3, workers -> 0);
    assertThat(targetsFrom(40)).containsOnly(30);
  }

  @Test
  void workersThatAcknowledgeAJobAsTheyTakeItAreNeverTakenForIdle() {
    play(Strategy.DEADLINE, true, 100, (second, workers) -> 0, workers -> workers / 3);
    assertThat(decisions).noneMatch(decision -> decision.reason().contains("held back"));
  }
}
