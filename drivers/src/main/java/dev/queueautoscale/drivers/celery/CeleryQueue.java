package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Backlog;
import dev.queueautoscale.redis.source.Growth;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.Payloads;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.ReadContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One queue: the tasks in its lists, and those that workers hold. */
final class CeleryQueue implements QueueLayout.QueueReader {
  /** A worker that holds a task due this soon is kept, rather than stopped and started again. */
  static final double KEPT_SECONDS = 120;

  private final String name;
  private final CeleryReader shared;
  private final HeldTasks held;
  private final Retries retries;
  private final List<ListFollower> lists = new ArrayList<>();

  /** Of each list's first tasks, as of its last look. */
  private final List<List<Optional<Double>>> etas = new ArrayList<>();

  private final Growth departed = new Growth();
  private final EarlyAcks earlyAcks = new EarlyAcks();
  private final Starts starts = new Starts();
  private int reads;
  private boolean countsOutcomes;

  /**
   * Back in the lists, more tasks than this could not all be inspected, and would get a worker
   * again.
   */
  private int returnable = 50;

  CeleryQueue(String name, CeleryLayout layout, CeleryReader shared, Retries retries) {
    this.name = name;
    this.shared = shared;
    this.retries = retries;
    this.held = new HeldTasks(layout.acksLate());
    for (int i = 0; i < layout.prioritySteps().size(); i++) {
      lists.add(new ListFollower());
      etas.add(List.of());
    }
  }

  @Override
  public List<Object> arguments(ReadContext context) {
    List<Object> arguments = new ArrayList<>();
    lists.forEach(list -> arguments.add(list.known(context)));
    arguments.add(reads % lists.size());
    return arguments;
  }

  @Override
  public ReadResult.Seen read(ScriptReply reply, ReadContext context) {
    reads = (reads + 1) % lists.size();
    Backlog backlog = new Backlog();
    long listed = 0;
    long leftLists = 0;
    Duration lastWait = Duration.ZERO;
    List<Retries.Task> retried = new ArrayList<>(shared.retriedOf(name));
    for (int i = 0; i < lists.size(); i++) {
      ScriptReply step = reply.arrayOrEmpty(i);
      ListFollower list = lists.get(i).saw(step.arrayOrEmpty(0), context);
      List<String> inspected = step.arrayOrEmpty(1).texts();
      retried.addAll(Retries.Task.allOf(step.arrayOrEmpty(2)));
      etas.set(
          i,
          inspected.isEmpty()
              ? etas.get(i).stream().limit(list.length()).toList()
              : inspected.stream().map(Payloads::iso).toList());
      listed += addListed(list, etas.get(i), backlog, context);
      leftLists += list.departed().orElse(0);
      if (!inspected.isEmpty()
          && inspected.size() < list.length()
          && etas.get(i).stream().allMatch(Optional::isPresent)) {
        returnable = Math.min(returnable, inspected.size());
      }
      lastWait = Collections.max(List.of(lastWait, list.lastWait()));
    }
    held.saw(shared.heldOf(name), lastWait, context);
    NodeCounts.Pool pool = shared.poolOf(name);
    long own = shared.heldOf(name).size();
    long others =
        pool.queues.stream()
            .filter(queue -> !queue.equals(name))
            .mapToLong(queue -> shared.heldOf(queue).size())
            .sum();
    if (shared.allSeen()) {
      earlyAcks.saw(departed.to(leftLists), own, own + others, pool, context.now());
    }
    held.addDelayed(backlog, shared.allSeen() ? returnable : 0, context);
    boolean running =
        held.addDue(
            backlog,
            listed,
            earlyAcks.proved() ? 0 : pool.active - others,
            pool.busyWorkerSince,
            context);
    addOutcomes(pool, backlog.failedTotal(retries.saw(retried, context.now())));
    OptionalLong started =
        starts.saw(lists, held.tags(), held.dueTags(context), running, shared.allSeen());
    // Beside a count of its own, a group's outcomes would be taken for this queue's.
    boolean pooled = countsOutcomes && pool.queues.size() > 1;
    return backlog.seen(pooled ? OptionalLong.empty() : started, shared.workers());
  }

  /**
   * Events tell more than retries do. A group's totals go to its first queue. A total counts from
   * its first value, which is therefore 0.
   */
  private void addOutcomes(NodeCounts.Pool pool, Backlog backlog) {
    if (pool.sendsTaskEvents && shared.hearsEvents()) {
      boolean shown = countsOutcomes && pool.queues.get(0).equals(name);
      backlog
          .completedTotal(OptionalLong.of(shown ? pool.completed : 0))
          .failedTotal(OptionalLong.of(shown ? pool.failed : 0));
      countsOutcomes = true;
    }
  }

  /**
   * Returns how many are due, taking the jobs that were not inspected to be like those that were.
   */
  private static long addListed(
      ListFollower list, List<Optional<Double>> etas, Backlog backlog, ReadContext context) {
    long due = list.length();
    List<Duration> later = new ArrayList<>();
    for (int ahead = 0; ahead < etas.size(); ahead++) {
      Optional<Double> eta = etas.get(ahead);
      if (eta.filter(at -> !context.until(at).isZero()).isPresent()) {
        later.add(context.until(eta.get()));
        due--;
      } else {
        backlog.waiting(1, eta.map(context::since).orElse(list.ageBehind(ahead)));
      }
    }
    // The first worker up takes every task that is not due yet, so a batch gets no
    // workers before it is due.
    Collections.sort(later);
    boolean alone =
        later.size() == 1
            || (later.size() > 1 && later.get(1).minus(later.get(0)).toSeconds() > KEPT_SECONDS);
    backlog.delayed(later.size(), alone ? later.get(0) : Backlog.NEVER);

    long rest = list.length() - etas.size();
    if (rest > 0 && !etas.isEmpty() && later.size() == etas.size()) {
      // They are probably for later too. One worker will sort them out.
      backlog.wake(Duration.ZERO).delayed(rest, Backlog.NEVER);
      return 0;
    }
    long restDue =
        rest == 0 || etas.isEmpty()
            ? rest
            : Math.round((double) rest * (etas.size() - later.size()) / etas.size());
    backlog.waiting(restDue, list.ageBehind(etas.size()));
    return due - rest + restDue;
  }
}
