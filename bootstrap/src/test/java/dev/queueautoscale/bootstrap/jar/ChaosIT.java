package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.LocalRedis;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three real managers and real jobs under seeded faults. {@code benchmarks/chaos} runs it at full
 * size.
 */
class ChaosIT {
  private static final int JOBS = Integer.getInteger("chaos.jobs", 1500);
  private static final int FAULTS = Integer.getInteger("chaos.faults", 14);
  private static final long SEED = Long.getLong("chaos.seed", 1);
  private static final int SECONDS_APART = 3;
  private static final List<String> IDS = List.of("a", "b", "c");

  private enum Fault {
    KILL,
    SUSPEND,
    REPLACE,
    RELOAD,
    RESTART_REDIS,
    FREEZE_REDIS,
    CUT_OFF
  }

  private interface Step {
    void run() throws IOException;
  }

  private record Repair(int second, Object of, Step step) {}

  private final Random random = new Random(SEED);
  private final Map<String, Stage.Run> managers = new HashMap<>();
  private final Map<String, Cable> cables = new HashMap<>();
  private final List<Repair> repairs = new ArrayList<>();
  private final Deque<Fault> deck = new ArrayDeque<>();
  private final Map<Fault, Integer> dealt = new EnumMap<>(Fault.class);
  private LocalRedis queues;
  private LocalRedis coordination;
  private Stage stage;
  private int second;

  @BeforeEach
  void open(
      @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory,
      @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path data)
      throws IOException {
    // The jobs' Redis keeps its data through a restart; the managers' comes back empty.
    queues = new LocalRedis(data, "--appendonly", "yes");
    coordination = new LocalRedis(data);
    stage = new Stage(directory, "127.0.0.1", queues.port);
    for (String id : IDS) {
      cables.put(id, new Cable(coordination.port));
    }
    stage.configure(
        "{sla: {target_seconds: 10}, workers: {min: 0, max: 18}}",
        "cluster: {enabled: true, heartbeat_ttl_seconds: 6, leader_lease_seconds: 6, redis_url: \"redis://127.0.0.1:${CABLE}\"}");
  }

  @AfterEach
  void close() throws IOException {
    stage.close();
    queues.close();
    coordination.close();
    for (Cable cable : cables.values()) {
      cable.close();
    }
  }

  @Test
  void noJobIsLostOrRunTwiceAndNoProcessIsLeft() throws Exception {
    for (String id : IDS) {
      start(id, "run");
    }
    int pushed = 0;
    for (int faults = 0; faults < FAULTS || pushed < JOBS || !repairs.isEmpty(); second++) {
      repair();
      if (sound(queues)) {
        int due = Math.min(JOBS, (int) ((long) JOBS * (second + 1) / (FAULTS * SECONDS_APART)));
        for (; pushed < due; pushed++) {
          // A few are long enough to be under way through several faults.
          stage.push(1, random.nextInt(200) == 0 ? 8 : 0.02 + random.nextInt(20) / 100.0);
        }
      }
      if (faults < FAULTS && second >= SECONDS_APART * (faults + 1) && strike()) {
        faults++;
      }
      Thread.sleep(1000);
    }
    RedisCommands<String, String> client = queues.client();
    await("an empty queue; see " + stage.directory)
        .atMost(ofMinutes(3))
        .until(() -> client.llen("jobs") == 0);
    managers.values().forEach(manager -> manager.signal("TERM"));
    managers.values().forEach(Stage.Run::finished);

    stage.awaitEveryJobDoneOnce();
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(() -> assertThat(stage.leftovers().map(Proc::commandLine)).isEmpty());
    assertThat(stage.logs()).noneMatch(log -> log.contains("\tat ") || log.contains("was killed"));
    System.out.printf(
        "chaos, seed %d: %d jobs each run once under %s in %d rounds%n", SEED, JOBS, dealt, second);
  }

  /** Returns false if the next fault has no victim now. Every kind comes up equally often. */
  private boolean strike() throws IOException {
    if (deck.isEmpty()) {
      List<Fault> kinds = new ArrayList<>(List.of(Fault.values()));
      Collections.shuffle(kinds, random);
      deck.addAll(kinds);
    }
    String id = IDS.get(random.nextInt(IDS.size()));
    LocalRedis redis = random.nextBoolean() ? queues : coordination;
    Fault fault = deck.element();
    if (!sound(fault == Fault.RESTART_REDIS || fault == Fault.FREEZE_REDIS ? redis : id)) {
      return false;
    }
    dealt.merge(deck.remove(), 1, Integer::sum);
    Stage.Run manager = managers.get(id);
    switch (fault) {
      case KILL -> harm(id, 16, () -> manager.signal("KILL").exitCode(), () -> start(id, "run"));
      case SUSPEND -> harm(id, 12, () -> manager.signal("STOP"), () -> manager.signal("CONT"));
      case CUT_OFF -> harm(id, 12, cables.get(id)::cut, cables.get(id)::mend);
      case FREEZE_REDIS -> harm(redis, 8, () -> redis.signal("STOP"), () -> redis.signal("CONT"));
      case RESTART_REDIS -> harm(redis, 5, redis::shutDown, redis::start);
      case RELOAD -> manager.signal("HUP");
      case REPLACE -> {
        start(id, "run", "--replace");
        manager.finished();
      }
    }
    return true;
  }

  private void harm(Object victim, int mostSeconds, Step harm, Step repair) throws IOException {
    harm.run();
    repairs.add(new Repair(second + 1 + random.nextInt(mostSeconds), victim, repair));
  }

  private void repair() throws IOException {
    for (Repair repair : List.copyOf(repairs)) {
      if (repair.second() <= second) {
        repair.step().run();
        repairs.remove(repair);
      }
    }
  }

  private boolean sound(Object part) {
    return repairs.stream().noneMatch(repair -> repair.of().equals(part));
  }

  private void start(String id, String... arguments) throws IOException {
    managers.put(
        id,
        stage
            .start(
                Map.of(
                    "HOST_NAME",
                    id,
                    "QUEUE_AUTOSCALE_MANAGER_ID",
                    id,
                    "CABLE",
                    String.valueOf(cables.get(id).port())),
                arguments)
            .logs("managing"));
  }
}
