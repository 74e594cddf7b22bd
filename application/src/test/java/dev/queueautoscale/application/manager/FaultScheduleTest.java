package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Five managers with skewed clocks, under seeded crashes, pauses, partitions and store restarts.
 */
class FaultScheduleTest {
  private static final int SCHEDULES = 1000;

  @Test
  void noScheduleBreaksAPromise() {
    assertThat(
            IntStream.range(0, SCHEDULES)
                .parallel()
                .mapToObj(seed -> failure(seed, true))
                .flatMap(Optional::stream)
                .limit(5)
                .toList())
        .isEmpty();
  }

  @Test
  void theSchedulesCatchAStoreThatDoesNotCheckTheLease() {
    assertThat(
            IntStream.range(0, SCHEDULES)
                .mapToObj(seed -> failure(seed, false))
                .flatMap(Optional::stream)
                .findFirst())
        .get()
        .asString()
        .contains("a stale plan was accepted");
  }

  private static Optional<String> failure(int seed, boolean fenced) {
    Schedule schedule = new Schedule(seed, fenced);
    try {
      schedule.play();
      return Optional.empty();
    } catch (AssertionError e) {
      return Optional.of(
          "seed " + seed + ", second " + schedule.cluster.clock.seconds() + ": " + e.getMessage());
    }
  }

  private static final class Schedule {
    private static final int HOST_LIMIT = 6;
    private static final int FLOODED_MAX = 14;
    private static final int FAULTY_SECONDS = 70;

    private final TestCluster cluster =
        TestCluster.of(
            Workloads.queue("flooded", 0, FLOODED_MAX),
            Workloads.queue("idle", 3, 9),
            Workloads.exclusive("cron"));
    private final Random random;
    private final Map<Long, List<Runnable>> repairs = new HashMap<>();
    private final Set<TestHost> faulty = new HashSet<>();

    Schedule(int seed, boolean fenced) {
      random = new Random(seed);
      cluster.store.through = new Referee(cluster.clock, fenced)::over;
      cluster.source.flood("flooded");
      for (int i = 0; i < 5; i++) {
        TestHost host = cluster.host("m" + i, HOST_LIMIT, ofSeconds(random.nextInt(-7200, 7200)));
        host.events = event -> {};
        host.processes.drainTime = ofSeconds(random.nextInt(5));
        host.processes.onLaunch = worker -> checkLimits(host, worker.workload());
        host.start();
      }
    }

    void play() {
      cluster.run(5);
      for (int second = 0; second < FAULTY_SECONDS || !repairs.isEmpty(); second++) {
        if (second < FAULTY_SECONDS && random.nextInt(7) == 0) {
          fault(cluster.hosts.get(random.nextInt(5)));
        }
        Optional.ofNullable(repairs.remove(cluster.clock.seconds()))
            .ifPresent(due -> due.forEach(Runnable::run));
        Collections.shuffle(cluster.hosts, random);
        cluster.run(1);
      }
      settle();
    }

    private void fault(TestHost host) {
      int kind = random.nextInt(6);
      if (kind == 0) {
        cluster.store.restartEmpty();
        return;
      }
      if (!faulty.add(host)) {
        return;
      }
      switch (kind) {
        case 1 -> host.crash();
        case 2 -> host.shutDown();
        case 3 -> host.link.cut = true;
        case 4 -> host.suspended = true;
        default -> {
          // Paused between deciding and publishing.
          host.link.delayNextPublish = true;

          repairs
              .computeIfAbsent(cluster.clock.seconds() + 1, at -> new ArrayList<>())
              .add(() -> host.suspended = true);
        }
      }
      repairs
          .computeIfAbsent(
              cluster.clock.seconds() + 2 + random.nextInt(30), at -> new ArrayList<>())
          .add(() -> repair(host, kind <= 2));
    }

    private void repair(TestHost host, boolean restart) {
      host.link.cut = false;
      host.link.delayNextPublish = false;
      host.suspended = false;
      host.link.inFlight.forEach(BooleanSupplier::getAsBoolean);
      host.link.inFlight.clear();
      if (restart) {
        host.start();
      }
      faulty.remove(host);
    }

    private void checkLimits(TestHost host, String workload) {
      assertThat(host.processes.alive().size())
          .as("workers on " + host.id)
          .isLessThanOrEqualTo(HOST_LIMIT);
      if (workload.equals("cron")) {
        assertThat(cluster.alive("cron")).as("exclusive workers").isEqualTo(1);
      }
    }

    /** Settled is every pool at its target, and then no start or stop for longer than a lease. */
    private void settle() {
      int calm = 0;
      for (int second = 0; calm < 16; second++) {
        assertThat(second).as("seconds to settle").isLessThan(150);
        int starts = cluster.starts();
        cluster.run(1);
        boolean atTarget =
            cluster.alive("flooded") == FLOODED_MAX
                && cluster.running("flooded") == FLOODED_MAX
                && cluster.running("idle") == 3
                && cluster.running("cron") == 1;
        calm = atTarget && cluster.starts() == starts ? calm + 1 : 0;
      }
      assertThat(cluster.summary().managerCount()).isEqualTo(5);
    }
  }
}
