package dev.queueautoscale.drivers.sidekiq;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import dev.queueautoscale.redis.source.RegistryScan;
import dev.queueautoscale.redis.source.Scripts;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sidekiq's queues. Scheduled and retried jobs of all queues share two sorted sets, which any
 * process polls now and then.
 *
 * @param prefix a namespace with its colon, which only Sidekiq 6 and earlier allow
 */
public record SidekiqLayout(String prefix) implements QueueLayout {
  private static final Script OVERVIEW = Scripts.whole(SidekiqLayout.class, "sidekiq-overview.lua");

  /** A new process first polls after 10 to 15 s. */
  private static final double FIRST_POLL_SECONDS = 15;

  @Override
  public List<String> prefixes() {
    return List.of(prefix);
  }

  @Override
  public boolean needsOneServer() {
    return true;
  }

  @Override
  public Script script() {
    return Scripts.perQueue(SidekiqLayout.class, "sidekiq.lua");
  }

  @Override
  public List<String> keys(String queue) {
    return List.of(prefix + "queue:" + queue);
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    return context.withMarkers();
  }

  @Override
  public Optional<Script.Call> overview(List<String> queues, Instant wallTime) {
    return Optional.of(
        OVERVIEW.with(
            Stream.of("schedule", "retry", "processes", "paused")
                .map(name -> prefix + name)
                .toList(),
            List.of(Seconds.unixText(wallTime), prefix)));
  }

  @Override
  public Reader reader(ScriptReply overview) {
    Map<String, ScriptReply> elsewhere =
        overview.array(0).arrays().stream()
            .collect(Collectors.toMap(row -> row.text(0), row -> row, (a, b) -> a));
    Map<String, List<WorkerStatus>> workerStatuses = new HashMap<>();
    for (ScriptReply process : overview.array(1).arrays()) {
      WorkerStatus worker =
          new WorkerStatus(
              process.text(0),
              process.number(1),
              Payloads.unix(process.decimal(2)).map(Seconds::instant),
              process.number(3) > 0,
              WorkerStatus.Role.UNKNOWN);
      for (String queue : process.array(4).texts()) {
        workerStatuses.computeIfAbsent(queue, key -> new ArrayList<>()).add(worker);
      }
    }
    Set<String> paused = Set.copyOf(overview.array(2).texts());
    return new Reader() {
      /**
       * Jobs that were not inspected may be ours, and any one process releases those of all queues.
       */
      private boolean needsAWorker = overview.number(3) == 1;

      @Override
      public ReadResult read(ScriptReply reply, ReadContext context) {
        ListFollower list = context.follow(reply);
        Age age =
            Payloads.unix(Payloads.parse(list.head()).path("enqueued_at").asDouble())
                .map(context::since)
                .orElseGet(list::age);
        Backlog backlog = new Backlog().waiting(list.length(), age).reportedInFlight(0);
        ScriptReply row = elsewhere.get(context.queue());
        if (row != null) {
          backlog
              .parked(row.number(1), context.since(row.decimal(2)))
              .delayed(row.number(3), context.until(row.decimal(4) - FIRST_POLL_SECONDS))
              .reportedInFlight(row.number(5));
        }
        if (needsAWorker) {
          backlog.wake(Duration.ZERO);
          needsAWorker = false;
        }
        return backlog
            .paused(paused.contains(context.queue()))
            .seen(list.departed(), workerStatuses.getOrDefault(context.queue(), List.of()));
      }

      @Override
      public Set<String> mentioned() {
        return elsewhere.keySet();
      }
    };
  }

  @Override
  public Finder finder() {
    return new RegistryScan(prefix + "queues", "", List.of(prefix + "queue:"));
  }
}
