package dev.queueautoscale.drivers.celery;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.ReadContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A queue's tasks that workers have fetched: prefetched, waiting for their ETA, or running. */
final class HeldTasks {
  /** A task that was fetched this lately may be missing from the last heartbeat. */
  private static final Duration HEARTBEAT = ofSeconds(3);

  /**
   * A task that is held for this long, while none ahead of it leaves and no worker that could have
   * fetched it is busy, is probably a dead worker's.
   */
  private static final Duration STRANDED = ofSeconds(60);

  /** A shorter wait in a worker's hands is not worth a word. */
  private static final Duration NOTABLE = ofSeconds(10);

  private static final String PREFETCHED =
      "Workers have prefetched tasks that no other worker can take. Use --prefetch-multiplier=1 with task_acks_late, or --disable-prefetch on Celery 5.6.";
  private static final String LEFT_BEHIND =
      "Prefetched tasks are not moving. If their worker was killed, they come back after the broker's visibility_timeout, an hour by default.";

  /** A task with the time that it had spent in a list. */
  private record Task(CeleryReader.Held held, Duration listed) {
    boolean isDue(ReadContext context) {
      return held.eta().filter(at -> !context.until(at).isZero()).isEmpty();
    }

    double readyAt() {
      return Math.max(held.fetchedAt(), held.eta().orElse(0.0));
    }
  }

  /** The earliest-fetched of the tasks that left at one time. */
  private record Progress(Instant at, double readyAt) {}

  private final boolean acksLate;
  private final Deque<Progress> progress = new ArrayDeque<>();
  private Map<String, Task> tasks = Map.of();

  HeldTasks(boolean acksLate) {
    this.acksLate = acksLate;
  }

  /** The {@code lastWait} is that of any task that is new here. */
  void saw(List<CeleryReader.Held> held, Duration lastWait, ReadContext context) {
    Map<String, Task> gone = new HashMap<>(tasks);
    tasks = new HashMap<>();
    for (CeleryReader.Held each : held) {
      Task before = gone.remove(each.tag());
      tasks.put(each.tag(), new Task(each, before == null ? lastWait : before.listed));
    }
    gone.values().stream()
        .mapToDouble(Task::readyAt)
        .min()
        .ifPresent(readyAt -> progress.add(new Progress(context.now(), readyAt)));
    progress.removeIf(step -> step.at.plus(STRANDED).isBefore(context.now()));
  }

  /** A worker that holds more future tasks than are {@code returnable} is kept. */
  void addDelayed(Backlog backlog, int returnable, ReadContext context) {
    List<Task> later = tasks.values().stream().filter(task -> !task.isDue(context)).toList();
    later.forEach(
        task ->
            backlog.delayed(
                1, context.until(task.held.eta().orElseThrow() - CeleryQueue.KEPT_SECONDS)));
    if (later.size() > returnable) {
      backlog.wake(Duration.ZERO);
    }
  }

  /**
   * Adds the due ones, as running or as waiting, and returns whether as running.
   *
   * @param listed the due tasks in the lists
   * @param active how many tasks the workers run that may be among these
   * @param busyWorkerSince when the oldest worker that runs any came up
   */
  boolean addDue(
      Backlog backlog, long listed, long active, double busyWorkerSince, ReadContext context) {
    List<Task> due = tasks.values().stream().filter(task -> task.isDue(context)).toList();
    long heardOf =
        due.stream()
            .filter(task -> context.since(task.readyAt()).duration().compareTo(HEARTBEAT) > 0)
            .count();
    // Workers that hold no more than they run are taken to acknowledge late.
    if (!due.isEmpty()
        && (acksLate || (active > 0 && heardOf <= active && due.size() <= heardOf + active))) {
      backlog.reportedInFlight(due.size()).wake(Duration.ZERO);
      return true;
    }
    if (!due.isEmpty()) {
      addWaiting(due, backlog, listed, busyWorkerSince, context);
    }
    return false;
  }

  Set<String> tags() {
    return tasks.keySet();
  }

  Set<String> dueTags(ReadContext context) {
    return tasks.values().stream()
        .filter(task -> task.isDue(context))
        .map(task -> task.held.tag())
        .collect(Collectors.toSet());
  }

  private void addWaiting(
      List<Task> due, Backlog backlog, long listed, double busyWorkerSince, ReadContext context) {
    // A worker starts its tasks in the order in which it fetched them.
    double movingFrom =
        progress.stream().mapToDouble(Progress::readyAt).min().orElse(Double.MAX_VALUE);
    boolean stranded = false;
    boolean hoarded = false;
    for (Task task : due) {
      Duration since = context.since(task.readyAt()).duration();
      Age age = task.held.eta().map(context::since).orElse(Age.of(since.plus(task.listed)));
      if (since.compareTo(STRANDED) > 0
          && task.readyAt() < movingFrom
          && task.held.fetchedAt() < busyWorkerSince - 1) {
        backlog.parked(1, age);
        stranded = true;
      } else {
        backlog.waiting(1, age);
        hoarded |= since.compareTo(NOTABLE) > 0;
      }
    }
    backlog
        .throttled(listed == 0)
        .noticeIf(hoarded && listed == 0, PREFETCHED)
        .noticeIf(stranded, LEFT_BEHIND);
  }
}
