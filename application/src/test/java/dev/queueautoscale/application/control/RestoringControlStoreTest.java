package dev.queueautoscale.application.control;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.testing.TestStore;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RestoringControlStoreTest {
  private static final List<String> QUEUES = List.of("a", "b", "c");

  private static UnaryOperator<Controls> anyOrder(Random random) {
    String queue = QUEUES.get(random.nextInt(QUEUES.size()));
    int number = random.nextInt(9);
    return switch (random.nextInt(10)) {
      case 0 -> Controls::pausingAll;
      case 1 -> Controls::resumingAll;
      case 2 -> controls -> controls.restarting("r" + number);
      case 3, 4, 5 -> controls -> controls.pausing(queue);
      case 6, 7 -> controls -> controls.resuming(queue);
      default -> controls -> controls.pinning(queue, new Pin(number, false, Instant.MAX));
    };
  }

  @Test
  void ordersEndUpAsIfTheStoreHadNeverBeenEmptied() {
    for (int seed = 0; seed < 2000; seed++) {
      Random random = new Random(seed);
      TestClock clock = new TestClock();
      TestStore store = new TestStore(clock, ClusterTiming.DEFAULT);
      List<ControlStore> managers =
          List.of(
              new RestoringControlStore(store.controls()),
              new RestoringControlStore(store.controls()));
      Controls expected = Controls.NONE;
      for (int round = 0; round < 4; round++) {
        clock.sleep(ofSeconds(1));
        store.restartEmpty();
        for (int orders = random.nextInt(5); orders > 0; orders--) {
          UnaryOperator<Controls> order = anyOrder(random);
          expected = order.apply(expected);
          store.controls().update((controls, now) -> order.apply(controls));
        }
        managers.forEach(ControlStore::read);
        assertThat(store.controls().read().orElse(Controls.NONE))
            .as("seed %d", seed)
            .extracting(
                Controls::allPaused, Controls::exceptions, Controls::pins, Controls::restart)
            .containsExactly(
                expected.allPaused(), expected.exceptions(), expected.pins(), expected.restart());
      }
    }
  }
}
