package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.drivers.store.Attempts;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.connection.Subscription;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.Scripts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Reads what Celery has for all queues together: the tasks that workers hold, and their heartbeats.
 */
final class CeleryReader implements QueueLayout.Reader {
  private static final Script OVERVIEW =
      Scripts.whole(CeleryLayout.class, "retried.lua", "celery-overview.lua");

  /** A task that a worker has fetched and not acknowledged. Its times are Unix seconds. */
  record Held(String tag, String queue, double fetchedAt, Optional<Double> eta) {}

  private final CeleryLayout layout;
  private final Heartbeats heartbeats = new Heartbeats();
  private final NodeCounts counts = new NodeCounts();
  private final Attempts attempts = new Attempts();
  private final CeleryEvents events;
  private volatile WorkerOwners owners = WorkerOwners.NONE;
  private final PopConnections pops;
  private Subscription.State hearing = Subscription.State.FAILED;
  private List<WorkerStatus> workers = List.of();
  private Map<String, Held> byTag = Map.of();
  private Map<String, List<Held>> byQueue = Map.of();
  private final Map<String, List<Retries.Task>> retried = new HashMap<>();
  private boolean allSeen;

  CeleryReader(CeleryLayout layout, RedisEndpoint endpoint) {
    this.layout = layout;
    this.pops = new PopConnections(endpoint);
    this.events =
        new CeleryEvents(
            endpoint,
            layout.prefix(),
            event -> {
              heartbeats.heard(event);
              counts.heard(event);
            });
  }

  @Override
  public List<Script.Call> overview(List<String> queues, Instant wallTime) {
    List<String> keys = List.of(layout.prefix() + "unacked", layout.prefix() + "unacked_index");
    return List.of(OVERVIEW.with(keys, List.copyOf(byTag.keySet())));
  }

  @Override
  public void saw(List<ScriptReply> overview, List<String> queues, ReadContext context) {
    hearing = events.keepOpen(context.now());
    workers =
        pops.addedTo(
            heartbeats.statuses(context.now()), hearing == Subscription.State.OPEN, context.now());
    counts.update(owners, queues, context.now());
    Map<String, Held> held = new HashMap<>();
    retried.clear();
    for (ScriptReply row : overview.get(0).array(1).arrays()) {
      String tag = row.text(0);
      Held known = byTag.get(tag);
      if (known == null) {
        retried
            .computeIfAbsent(row.text(2), queue -> new ArrayList<>())
            .addAll(Retries.Task.allOf(row.array(4)));
      }
      held.put(
          tag,
          known == null
              ? new Held(tag, row.text(2), row.decimal(1), Payloads.iso(row.text(3)))
              : new Held(tag, known.queue, row.decimal(1), known.eta));
    }
    byTag = held;
    byQueue = held.values().stream().collect(Collectors.groupingBy(Held::queue));
    allSeen = overview.get(0).number(0) <= held.size();
  }

  @Override
  public QueueLayout.QueueReader queue(String name) {
    return new CeleryQueue(name, layout, this, new Retries(attempts));
  }

  List<Held> heldOf(String queue) {
    return byQueue.getOrDefault(queue, List.of());
  }

  /** Of those that workers have fetched since the last read. */
  List<Retries.Task> retriedOf(String queue) {
    return retried.getOrDefault(queue, List.of());
  }

  /** Whether there was time to inspect every held task. */
  boolean allSeen() {
    return allSeen;
  }

  NodeCounts.Pool poolOf(String queue) {
    return counts.of(queue);
  }

  boolean hearsEvents() {
    return hearing == Subscription.State.OPEN;
  }

  @Override
  public void knowWorkers(WorkerOwners known) {
    owners = known;
  }

  List<WorkerStatus> workers() {
    return workers;
  }

  @Override
  public List<String> limitations() {
    return events
        .missingGrant()
        .map(
            grant ->
                "which workers are busy is unknown, since their heartbeats can't be heard; grant the Redis user "
                    + grant)
        .stream()
        .toList();
  }

  @Override
  public void close() {
    events.close();
    pops.close();
  }
}
