package dev.queueautoscale.drivers.bullmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.ClientList;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Tells BullMQ's idle workers from its busy ones. It records no pid, but each worker has a
 * connection that is named after its queue, and that blocks while it has room for a job.
 */
final class WorkerConnections implements QueueLayout.Reader {
  private final String prefix;
  private final ClientList clients;
  private Map<String, List<ClientList.Client>> byName = Map.of();
  private Instant listedAt = Instant.MIN;

  WorkerConnections(String prefix, RedisEndpoint endpoint) {
    this.prefix = prefix;
    this.clients = new ClientList(endpoint);
  }

  @Override
  public QueueLayout.QueueReader queue(String name) {
    return new BullMqReader(prefix + ":" + name + ":", (seen, now) -> withWorkers(name, seen, now));
  }

  /** The first look only finds out whether it is allowed. */
  @Override
  public void saw(List<ScriptReply> overview, List<String> queues, ReadContext context) {
    if (listedAt.equals(Instant.MIN)) {
      list(context.now());
    }
  }

  @Override
  public List<String> limitations() {
    return clients.limitation("which workers are busy is unknown");
  }

  private ReadResult.Seen withWorkers(String queue, ReadResult.Seen seen, Instant now) {
    long running = seen.reading().inFlight().orElse(0);
    if (running == 0) {
      // All are idle, which needs no look.
      return seen;
    }
    if (!listedAt.equals(now)) {
      list(now);
    }
    List<ClientList.Client> workers =
        byName.getOrDefault(
            prefix + ":" + Base64.getEncoder().encodeToString(queue.getBytes(UTF_8)), List.of());
    // More jobs than full workers: some with several slots have jobs, and are blocked all the same.
    boolean blockedAreIdle =
        workers.stream().filter(worker -> !worker.blocked()).count() >= running;
    List<WorkerStatus> statuses =
        workers.stream()
            .filter(worker -> blockedAreIdle || !worker.blocked())
            .map(worker -> WorkerStatus.ofConnection(worker.port(), !worker.blocked()))
            .toList();
    return new ReadResult.Seen(seen.reading(), statuses, seen.notices(), seen.lapsed());
  }

  private void list(Instant now) {
    listedAt = now;
    // A worker's own name may follow its queue's.
    byName =
        clients.read(now).orElse(List.of()).stream()
            .collect(Collectors.groupingBy(client -> client.name().replaceFirst(":w:.*", "")));
  }

  @Override
  public void close() {
    clients.close();
  }
}
