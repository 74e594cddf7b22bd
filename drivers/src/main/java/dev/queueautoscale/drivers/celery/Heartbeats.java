package dev.queueautoscale.drivers.celery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.redis.source.Payloads;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What Celery's workers last said of themselves. Any thread may call it. */
final class Heartbeats {
  private static final int MOST_WORKERS = 10_000;

  /** A worker that has missed this many heartbeats may be doing anything. */
  private static final int MISSED = 3;

  /** From 5.3.4 on, Celery needs a kombu that reads the answer to its last pop. */
  private static final Pattern KEEPS_LAST_POP =
      Pattern.compile("5\\.3\\.[4-9]|5\\.([4-9]|\\d\\d)|[6-9]\\.");

  private record Node(String name, long pid) {}

  private record Beat(WorkerStatus status, double everySeconds, Optional<Instant> noticedAt) {}

  private final Map<Node, Beat> latest = new HashMap<>();

  synchronized void heard(JsonNode event) {
    Node node = new Node(event.path("hostname").asText(), event.path("pid").asLong());
    String type = event.path("type").asText();
    if (type.equals("worker-offline")) {
      latest.remove(node);
    } else if (type.matches("worker-(online|heartbeat)")
        && event.has("active")
        && (latest.size() < MOST_WORKERS || latest.containsKey(node))) {
      Optional<Instant> readyAt =
          type.equals("worker-online")
              ? Payloads.unix(event.path("timestamp").asDouble()).map(Seconds::instant)
              : Optional.ofNullable(latest.get(node)).flatMap(last -> last.status().readyAt());
      String host = node.name().substring(node.name().indexOf('@') + 1);
      WorkerStatus status =
          new WorkerStatus(
                  host,
                  node.pid(),
                  readyAt,
                  event.path("active").asLong() > 0,
                  role(event.path("sw_ver").asText()))
              .withJobs(Optional.empty(), event.path("processed").asLong());
      latest.put(
          node, new Beat(status, Math.min(60, event.path("freq").asDouble(2)), Optional.empty()));
    }
  }

  private static WorkerStatus.Role role(String release) {
    if (release.isEmpty()) {
      return WorkerStatus.Role.UNKNOWN;
    }
    return KEEPS_LAST_POP.matcher(release).lookingAt()
        ? WorkerStatus.Role.KEEPS_LAST_POP
        : WorkerStatus.Role.DROPS_LAST_POP;
  }

  /** Of all the broker's workers, since a heartbeat names no queue. */
  synchronized List<WorkerStatus> statuses(Instant now) {
    latest.replaceAll(
        (node, beat) ->
            beat.noticedAt().isPresent()
                ? beat
                : new Beat(beat.status(), beat.everySeconds(), Optional.of(now)));
    latest
        .values()
        .removeIf(
            beat ->
                Seconds.between(beat.noticedAt().orElseThrow(), now)
                    > MISSED * beat.everySeconds());
    return List.copyOf(latest.values().stream().map(Beat::status).toList());
  }
}
