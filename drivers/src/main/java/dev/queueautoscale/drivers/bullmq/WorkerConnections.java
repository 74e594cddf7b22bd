package dev.queueautoscale.drivers.bullmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells BullMQ's idle workers from its busy ones. It records no pid, but each worker has a
 * connection that is named after its queue, and that blocks while it has room for a job.
 */
final class WorkerConnections implements QueueLayout.Reader {
  private static final Pattern CLIENT =
      Pattern.compile(" addr=\\S*:(\\d+) .* name=(\\S+?)(?::w:\\S*)? .* flags=(\\w+) db=(\\d+) ");

  /** Redis lists all its clients in one go, so the more it has, the less often it is asked. */
  private static final int BYTES_A_SECOND = 200_000;

  private static final Duration AFTER_A_FAILURE = ofSeconds(30);

  private record Client(int port, boolean blocked) {}

  private final String prefix;
  private final RedisEndpoint endpoint;
  private final RedisLink link;
  private Map<String, List<Client>> byName = Map.of();
  private Instant listedAt = Instant.MIN;
  private Instant dueAt = Instant.MIN;
  private boolean forbidden;

  WorkerConnections(String prefix, RedisEndpoint endpoint) {
    this.prefix = prefix;
    this.endpoint = endpoint;
    this.link = new RedisLink(endpoint);
  }

  @Override
  public QueueLayout.QueueReader queue(String name) {
    return new BullMqReader(prefix + ":" + name + ":", (seen, now) -> withWorkers(name, seen, now));
  }

  /** The first look only finds out whether it is allowed. */
  @Override
  public void saw(List<ScriptReply> overview, List<String> queues, ReadContext context) {
    if (dueAt.equals(Instant.MIN)) {
      list(context.now());
    }
  }

  @Override
  public List<String> limitations() {
    return forbidden
        ? List.of(
            "which workers are busy is unknown, since their connections can't be listed; grant the Redis user +client|list")
        : List.of();
  }

  /** With no job running all are idle, which needs no look. */
  private ReadResult.Seen withWorkers(String queue, ReadResult.Seen seen, Instant now) {
    long running = seen.reading().inFlight().orElse(0);
    if (running > 0) {
      list(now);
    }
    String name = prefix + ":" + Base64.getEncoder().encodeToString(queue.getBytes(UTF_8));
    List<Client> clients =
        running > 0 && listedAt.equals(now) ? byName.getOrDefault(name, List.of()) : List.of();
    // More jobs than full workers: some with several slots have jobs, and are blocked all the same.
    boolean blockedAreIdle =
        clients.stream().filter(client -> !client.blocked()).count() >= running;
    List<WorkerStatus> statuses =
        clients.stream()
            .filter(client -> blockedAreIdle || !client.blocked())
            .map(client -> WorkerStatus.ofConnection(client.port(), !client.blocked()))
            .toList();
    return new ReadResult.Seen(seen.reading(), statuses, seen.notices(), seen.lapsed());
  }

  private void list(Instant now) {
    // On Redis Cluster each node knows only its own clients.
    if (now.isBefore(dueAt)
        || now.equals(listedAt)
        || endpoint.topology() == RedisEndpoint.Topology.CLUSTER) {
      return;
    }
    try {
      String clients = link.clients();
      byName = new HashMap<>();
      for (String line :
          clients.lines().filter(each -> each.contains(" name=" + prefix + ":")).toList()) {
        Matcher client = CLIENT.matcher(line);
        if (client.find() && client.group(4).equals(String.valueOf(endpoint.database()))) {
          byName
              .computeIfAbsent(client.group(2), name -> new ArrayList<>())
              .add(new Client(Integer.parseInt(client.group(1)), client.group(3).contains("b")));
        }
      }
      listedAt = now;
      dueAt = now.plusSeconds(clients.length() / BYTES_A_SECOND);
      forbidden = false;
    } catch (RedisFailure e) {
      dueAt = now.plus(AFTER_A_FAILURE);
      forbidden = String.valueOf(e.getMessage()).contains("NOPERM");
    }
  }

  @Override
  public void close() {
    link.close();
  }
}
