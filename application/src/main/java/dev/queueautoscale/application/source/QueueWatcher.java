package dev.queueautoscale.application.source;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Workload;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Reads every workload's queues within a deadline, so that a dead source stalls nothing else. */
@Singleton
public final class QueueWatcher {
  private static final Duration DEADLINE = ofMillis(500);

  /** The first read also loads a driver and connects. */
  private static final Duration FIRST_DEADLINE = ofSeconds(2);

  /**
   * One tick's findings.
   *
   * @param seen by workload, for those whose queues could all be read
   * @param members the same for each queue of a group, in its order
   * @param found by connection
   */
  public record Readings(
      Map<String, ReadResult.Seen> seen,
      Map<String, List<ReadResult.Seen>> members,
      Map<String, DiscoveryResult> found) {}

  private final Map<String, ConnectionPoll> polls = new HashMap<>();
  private final Map<String, String> blindBecause = new HashMap<>();
  private final Executor executor;
  private final EventSink events;
  private Duration deadline = FIRST_DEADLINE;
  private int watched;

  @Inject
  public QueueWatcher(Executor executor, EventSink events) {
    this.executor = executor;
    this.events = events;
  }

  /** Each of the {@code templates} also makes its connection take a step of discovery. */
  public Readings read(
      Map<String, QueueSource> sources,
      List<Template> templates,
      List<Workload> workloads,
      Instant now) {
    Map<String, List<Workload>> served =
        workloads.stream().collect(Collectors.groupingBy(Workload::connection));
    polls.entrySet().removeIf(poll -> !poll.getValue().reads(sources.get(poll.getKey())));
    List<CompletableFuture<?>> reads = new ArrayList<>();
    for (String connection : sources.keySet()) {
      List<String> patterns =
          templates.stream()
              .filter(template -> template.connection().equals(connection))
              .map(Template::pattern)
              .toList();
      QueueSource source = requireNonNull(sources.get(connection));
      List<Workload> own = served.getOrDefault(connection, List.of());
      source.knowWorkloads(own);
      List<String> queues = own.stream().flatMap(each -> each.queues().stream()).toList();
      polls
          .computeIfAbsent(connection, name -> new ConnectionPoll(source))
          .start(queues, patterns, executor, now)
          .ifPresent(reads::add);
    }
    CompletableFuture.allOf(reads.toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, deadline.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    deadline = DEADLINE;
    return collect(workloads, now);
  }

  private Readings collect(List<Workload> workloads, Instant now) {
    Readings readings = new Readings(new HashMap<>(), new HashMap<>(), new HashMap<>());
    Map<String, Map<String, ReadResult>> answers = new HashMap<>();
    polls.forEach(
        (connection, poll) -> {
          ConnectionPoll.Result result = poll.collect(now);
          answers.put(connection, result.results());
          readings.found().put(connection, result.found());
        });
    for (Workload workload : workloads) {
      Map<String, ReadResult> results = answers.getOrDefault(workload.connection(), Map.of());
      if (results.keySet().containsAll(workload.queues())) {
        List<ReadResult> each =
            workload.queues().stream().map(queue -> requireNonNull(results.get(queue))).toList();
        ReadResult result = each.stream().reduce(ReadResult::together).orElseThrow();
        note(workload.name(), result);
        if (result instanceof ReadResult.Seen seen) {
          readings.seen().put(workload.name(), seen);
          if (workload.kind() == Workload.Kind.GROUP) {
            readings
                .members()
                .put(workload.name(), each.stream().map(ReadResult.Seen.class::cast).toList());
          }
        }
      }
    }
    watched = workloads.size();
    if (!blindBecause.isEmpty()) {
      blindBecause
          .keySet()
          .retainAll(workloads.stream().map(Workload::name).collect(Collectors.toSet()));
    }
    return readings;
  }

  public boolean whollyBlind() {
    return watched > 0 && blindBecause.size() == watched;
  }

  public Optional<String> blindBecause(String workload) {
    return Optional.ofNullable(blindBecause.get(workload));
  }

  private void note(String workload, ReadResult result) {
    if (result instanceof ReadResult.Blind blind) {
      if (blindBecause.put(workload, blind.reason()) == null) {
        events.accept(new Event.SourceLost(workload, blind.reason()));
      }
    } else if (blindBecause.remove(workload) != null) {
      events.accept(new Event.SourceRecovered(workload));
    }
  }
}
