package dev.queueautoscale.drivers.celery;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.source.ClientList;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the connections on which Celery's workers pop tasks, which the stop of an old release must
 * know.
 */
final class PopConnections implements AutoCloseable {
  /** A worker keeps its connection for life. */
  private static final Duration LISTED_EVERY = ofSeconds(3);

  private final ClientList clients;
  private List<WorkerStatus> known = List.of();
  private Instant dueAt = Instant.MIN;

  PopConnections(RedisEndpoint endpoint) {
    this.clients = new ClientList(endpoint);
  }

  /**
   * The {@code workers} with those connections, unless their heartbeats are {@code heard} and show
   * no old release.
   */
  List<WorkerStatus> addedTo(List<WorkerStatus> workers, boolean heard, Instant now) {
    if (heard
        && workers.stream().allMatch(worker -> worker.role() == WorkerStatus.Role.KEEPS_LAST_POP)) {
      return workers;
    }
    if (!now.isBefore(dueAt)) {
      dueAt = now.plus(LISTED_EVERY);
      clients
          .read(now)
          .ifPresent(
              all ->
                  known =
                      all.stream()
                          .filter(client -> client.command().equals("brpop"))
                          .map(client -> WorkerStatus.ofPopConnection(client.port()))
                          .toList());
    }
    return List.copyOf(Stream.concat(workers.stream(), known.stream()).toList());
  }

  @Override
  public void close() {
    clients.close();
  }
}
