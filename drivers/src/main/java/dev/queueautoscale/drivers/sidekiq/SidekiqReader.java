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
import dev.queueautoscale.redis.source.Scripts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads what Sidekiq keeps for all queues together, and gives each queue its part. */
final class SidekiqReader implements QueueLayout.Reader {
  private static final Script SHARED = Scripts.whole(SidekiqLayout.class, "sidekiq-shared.lua");
  private static final Script DELAYED = Scripts.whole(SidekiqLayout.class, "sidekiq-delayed.lua");
  private static final Script PROCESSES =
      Scripts.whole(SidekiqLayout.class, "sidekiq-processes.lua");

  /** After Sidekiq's own come those of sidekiq-cron 1 and 2, and of sidekiq-scheduler. */
  private static final List<String> SHARED_KEYS =
      List.of(
          "paused",
          "stat:failed",
          "queues",
          "cron_jobs",
          "cron_jobs:default",
          "schedules",
          "sidekiq-scheduler:next_times");

  /** A new process first polls after 10 to 15 s. */
  private static final double FIRST_POLL_SECONDS = 15;

  private static final int PROCESSES_A_SCRIPT = 100;

  /** A queue's jobs in one of the sorted sets. */
  private record Delayed(long due, double firstDue, long later, double firstLater) {}

  private final SidekiqLayout layout;
  private final SidekiqFailures failures;
  private final PollerKeeper keepers = new PollerKeeper();
  private final Map<String, List<Delayed>> delayed = new HashMap<>();
  private final Map<String, List<WorkerStatus>> workers = new HashMap<>();
  private final Map<String, Long> running = new HashMap<>();
  private final Set<String> mentioned = new HashSet<>();
  private Set<String> paused = Set.of();
  private Optional<String> keeper = Optional.empty();
  private long processCount;

  SidekiqReader(SidekiqLayout layout) {
    this.layout = layout;
    this.failures = new SidekiqFailures(layout.prefix());
  }

  @Override
  public List<Script.Call> overview(List<String> queues, Instant wallTime) {
    String prefix = layout.prefix();
    List<Script.Call> calls = new ArrayList<>();
    calls.add(SHARED.with(SHARED_KEYS.stream().map(prefix::concat).toList(), List.of()));
    for (String set : List.of("schedule", "retry")) {
      calls.add(DELAYED.with(List.of(prefix + set), List.of(Seconds.unixText(wallTime))));
    }
    calls.addAll(failures.calls(wallTime));
    long parts = 1 + processCount / PROCESSES_A_SCRIPT;
    for (int part = 0; part < parts; part++) {
      calls.add(PROCESSES.with(List.of(prefix + "processes"), List.of(prefix, parts, part)));
    }
    return calls;
  }

  @Override
  public void saw(List<ScriptReply> overview, List<String> queues, ReadContext context) {
    ScriptReply shared = overview.get(0);
    paused = Set.copyOf(shared.array(0).texts());
    boolean dueUnseen = sawDelayed(overview.subList(1, 3));
    List<SidekiqProcess> processes = sawProcesses(overview.subList(5, overview.size()));
    failures.saw(overview.get(3), overview.get(4), context.wallTime());
    failures.sawTotal(shared.number(1), Set.copyOf(workers.keySet()));

    boolean periodic = layout.periodic() || shared.number(2) == 1;
    List<String> active = queues.stream().filter(queue -> !paused.contains(queue)).toList();
    keeper =
        periodic || dueUnseen
            ? Optional.of(keepers.choose(active, processes, context))
            : Optional.empty();
    mentioned.clear();
    mentioned.addAll(delayed.keySet());
    if (keeper.isPresent() && active.isEmpty()) {
      mentioned.add("default");
      mentioned.addAll(shared.array(3).texts());
    }
  }

  /** Returns whether some due jobs were not inspected, which may be any queue's. */
  private boolean sawDelayed(List<ScriptReply> sets) {
    delayed.clear();
    for (ScriptReply set : sets) {
      double jobsPerInspected = (double) set.number(0) / Math.max(1, set.number(1));
      for (ScriptReply row : set.array(2).arrays()) {
        long due = Math.round(jobsPerInspected * row.number(1));
        delayed
            .computeIfAbsent(row.text(0), queue -> new ArrayList<>())
            .add(new Delayed(due, row.decimal(2), row.number(3), row.decimal(4)));
      }
    }
    return sets.stream().anyMatch(set -> set.number(1) < set.number(0));
  }

  private List<SidekiqProcess> sawProcesses(List<ScriptReply> parts) {
    processCount = parts.get(0).number(0);
    List<SidekiqProcess> processes =
        parts.stream()
            .flatMap(part -> part.array(1).arrays().stream())
            .map(SidekiqProcess::of)
            .distinct()
            .toList();
    workers.clear();
    running.clear();
    for (SidekiqProcess process : processes) {
      for (String queue : process.queues()) {
        workers.computeIfAbsent(queue, key -> new ArrayList<>()).add(process.status());
      }
      process.running().forEach(queue -> running.merge(queue, 1L, Long::sum));
    }
    return processes;
  }

  @Override
  public Set<String> mentioned() {
    return mentioned;
  }

  @Override
  public QueueLayout.QueueReader queue(String name) {
    ListFollower list = new ListFollower();
    return new QueueLayout.QueueReader() {
      @Override
      public List<Object> arguments(ReadContext context) {
        return List.of(list.known(context));
      }

      @Override
      public ReadResult.Seen read(ScriptReply reply, ReadContext context) {
        return reading(name, list.saw(reply, context), context);
      }
    };
  }

  private ReadResult.Seen reading(String queue, ListFollower list, ReadContext context) {
    Optional<Age> stamped =
        list.head().isEmpty()
            ? Optional.empty()
            : Payloads.unix(list.head().decimal(0)).map(context::since);
    Backlog backlog =
        new Backlog()
            .waiting(list.length(), list.age(stamped))
            .reportedInFlight(running.getOrDefault(queue, 0L))
            .failedTotal(failures.total(queue))
            .paused(paused.contains(queue));
    for (Delayed jobs : delayed.getOrDefault(queue, List.of())) {
      backlog
          .parked(jobs.due, context.since(jobs.firstDue))
          .delayed(jobs.later, context.until(jobs.firstLater - FIRST_POLL_SECONDS));
    }
    if (keeper.equals(Optional.of(queue))) {
      backlog.wake(Duration.ZERO);
    }
    return backlog.seen(list.departed(), workers.getOrDefault(queue, List.of()));
  }
}
