package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.state.StateFiles;
import dev.queueautoscale.redis.testing.LocalRedis;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Files;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Three real managers under seeded faults, with workers of our own and of each framework. A run
 * that fails leaves its files in target/chaos. {@code benchmarks/chaos} runs it at full size.
 */
@Tag("frameworks")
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

  /**
   * It is spared, since the frameworks lose jobs by themselves when their store restarts or
   * freezes.
   */
  private LocalRedis frameworks;

  private final List<App> apps = new ArrayList<>();
  private final List<Process> producers = new ArrayList<>();
  private boolean passed;
  private Stage stage;
  private int second;

  @BeforeEach
  void open() throws IOException {
    Path directory =
        Files.createTempDirectory(
                Files.createDirectories(Path.of("target/chaos")), "seed-" + SEED + "-")
            .toRealPath();
    Path data = Files.createDirectory(directory.resolve("redis"));
    frameworks = new LocalRedis(data);
    for (String name : App.NAMES) {
      apps.add(new App(name, frameworks.url() + "/" + apps.size(), directory));
    }
    // The jobs' Redis keeps its data through a restart; the managers' comes back empty.
    queues = new LocalRedis(data, "--appendonly", "yes");
    coordination = new LocalRedis(data);
    stage = new Stage(directory, "127.0.0.1", queues.port);
    for (String id : IDS) {
      cables.put(id, new Cable(coordination.port));
    }
    stage.configure(
        "{connection: main, sla: {target_seconds: 10}, workers: {min: 0, max: 18}}",
        "cluster: {enabled: true, heartbeat_ttl_seconds: 6, leader_lease_seconds: 6, redis_url: \"redis://127.0.0.1:${CABLE}\"}");
    StringBuilder connections = new StringBuilder("connections:\n");
    StringBuilder workloads = new StringBuilder("queues:\n");
    for (App app : apps) {
      connections.append("  " + app.connection() + "\n");
      workloads.append(
          "  %1$s: {connection: %1$s, sla: {target_seconds: 10}, workers: {min: 0, max: 3, linger_seconds: 1}}\n"
              .formatted(app.name));
    }
    stage.write(
        Stage.read(directory.resolve("c.yaml"))
            .replace("connections:\n", connections)
            .replace("queues:\n", workloads));
  }

  @AfterEach
  void close() throws IOException {
    stage.close();
    queues.close();
    coordination.close();
    for (Cable cable : cables.values()) {
      cable.close();
    }
    frameworks.close();
    if (passed) {
      StateFiles.deleteTree(stage.directory);
    } else {
      System.out.println(
          "chaos, seed " + SEED + ": the logs, journals and state are in " + stage.directory);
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
      if (faults < FAULTS) {
        feedAFramework();
      }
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
    for (Process producer : producers) {
      App.finished(producer);
    }
    await()
        .atMost(ofMinutes(2))
        .untilAsserted(() -> apps.forEach(app -> app.assertEachJobRanOnce(app.name)));
    managers.values().forEach(manager -> manager.signal("TERM"));
    managers.values().forEach(Stage.Run::finished);

    stage.awaitEveryJobDoneOnce();
    apps.forEach(app -> app.assertEachJobRanOnce(app.name));
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(() -> assertThat(stage.leftovers().map(Proc::commandLine)).isEmpty());
    assertThat(stage.logs()).noneMatch(log -> log.contains("\tat ") || log.contains("was killed"));
    System.out.printf(
        "chaos, seed %d: %d jobs of our own and %d of the frameworks each run once under %s in %d rounds%n",
        SEED, JOBS, apps.stream().mapToInt(app -> app.produced(app.name)).sum(), dealt, second);
    passed = true;
  }

  /** Each gets a burst in turn, with time between two to fall to zero. */
  private void feedAFramework() throws IOException {
    if (second % 3 == 0) {
      App app = apps.get(second / 3 % apps.size());
      producers.add(
          random.nextInt(4) == 0
              ? app.produce(app.name, 2, 8, 0)
              : app.produce(app.name, 20, 0.3, 0.1));
    }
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
