package dev.queueautoscale.drivers.celery;

import static java.time.Duration.ofMinutes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Adds up by pool what Celery's workers say of their tasks: in heartbeats, and in task events where
 * the app sends those. Neither names a queue, so only our own workers count. Any thread may call
 * it.
 */
final class NodeCounts {
  private static final int MOST_NODES = 10_000;
  private static final int MISSED_HEARTBEATS = 3;

  /** A worker's host may report it only after its last event. */
  private static final Duration REMEMBERED = ofMinutes(1);

  /** What one workload's workers have said. Its totals never fall. */
  static final class Pool {
    static final Pool UNKNOWN = new Pool(List.of());

    final List<String> queues;

    /** Tasks that are running, and those of them that were at the heartbeat before too. */
    long active;

    long steady;

    /** Unix seconds since which some worker that has a task has been up. */
    double busyWorkerSince = Double.MAX_VALUE;

    long ended;
    boolean sendsTaskEvents;
    long completed;
    long failed;

    private Pool(List<String> queues) {
      this.queues = queues;
    }
  }

  /** A worker, with what it has counted since its pool last took that in. */
  private static final class Node {
    private Optional<Pool> pool = Optional.empty();
    private Optional<Instant> noticedAt = Optional.empty();
    private double onlineAt;
    private double everySeconds = 2;
    private long accepted = -1;
    private long active;
    private long steady;
    private long ended;
    private long completed;
    private long failed;

    void beat(JsonNode event) {
      long nowAccepted = event.path("processed").asLong();
      long nowActive = event.path("active").asLong();
      ended += accepted < 0 ? 0 : Math.max(0, nowAccepted - nowActive - (accepted - active));
      steady = nowAccepted == accepted ? nowActive : 0;
      accepted = nowAccepted;
      active = nowActive;
      everySeconds = Math.min(Seconds.of(REMEMBERED), event.path("freq").asDouble(2));
    }

    void addTo(Pool pool, boolean live) {
      pool.ended += ended;
      pool.completed += completed;
      pool.failed += failed;
      pool.sendsTaskEvents |= completed + failed > 0;
      ended = 0;
      completed = 0;
      failed = 0;
      if (live && active > 0) {
        pool.active += active;
        pool.steady += steady;
        pool.busyWorkerSince = Math.min(pool.busyWorkerSince, onlineAt);
      }
    }
  }

  private record Name(String node, long pid) {}

  private final Map<Name, Node> nodes = new HashMap<>();
  private final Map<String, Pool> byQueue = new HashMap<>();

  synchronized void heard(JsonNode event) {
    Name name = new Name(event.path("hostname").asText(), event.path("pid").asLong());
    String type = event.path("type").asText();
    if (type.equals("task-sent") || (nodes.size() >= MOST_NODES && !nodes.containsKey(name))) {
      return;
    }
    Node node = nodes.computeIfAbsent(name, key -> new Node());
    node.noticedAt = Optional.empty();
    switch (type) {
      case "worker-online" -> {
        node.onlineAt = event.path("timestamp").asDouble();
        node.beat(event);
      }
      case "worker-heartbeat" -> node.beat(event);
      case "worker-offline" -> node.active = 0;
      case "task-succeeded" -> node.completed++;
      case "task-failed", "task-retried" -> node.failed++;
      default -> {}
    }
  }

  /** Brings the pools of these queues up to date. Only its caller's thread may then read them. */
  synchronized void update(WorkerOwners owners, List<String> queues, Instant now) {
    byQueue.keySet().retainAll(Set.copyOf(queues));
    for (Pool pool : byQueue.values()) {
      pool.active = 0;
      pool.steady = 0;
      pool.busyWorkerSince = Double.MAX_VALUE;
    }
    nodes
        .values()
        .removeIf(
            node -> node.noticedAt.filter(at -> now.isAfter(at.plus(REMEMBERED))).isPresent());
    nodes.forEach(
        (name, node) -> {
          node.noticedAt = node.noticedAt.or(() -> Optional.of(now));
          node.pool =
              node.pool
                  .filter(pool -> pool.equals(byQueue.get(pool.queues.get(0))))
                  .or(() -> poolOf(name, owners));
          boolean live =
              Seconds.between(node.noticedAt.get(), now) <= MISSED_HEARTBEATS * node.everySeconds;
          node.pool.ifPresent(pool -> node.addTo(pool, live));
        });
  }

  synchronized Pool of(String queue) {
    return byQueue.getOrDefault(queue, Pool.UNKNOWN);
  }

  private Optional<Pool> poolOf(Name name, WorkerOwners owners) {
    String host = name.node.substring(name.node.indexOf('@') + 1);
    List<String> queues =
        owners.queuesOf(
            new WorkerStatus(host, name.pid, Optional.empty(), false, WorkerStatus.Role.UNKNOWN));
    if (queues.isEmpty()) {
      return Optional.empty();
    }
    if (!of(queues.get(0)).queues.equals(queues)) {
      Pool pool = new Pool(queues);
      queues.forEach(queue -> byQueue.put(queue, pool));
    }
    return Optional.of(of(queues.get(0)));
  }
}
