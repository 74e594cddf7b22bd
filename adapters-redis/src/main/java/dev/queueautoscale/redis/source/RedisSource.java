package dev.queueautoscale.redis.source;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Queues in Redis, of any layout. One round trip reads them all, unless their jobs are large. */
public final class RedisSource implements QueueSource {
  private static final int QUEUES_A_SCRIPT = 50;

  private static final Duration REMEMBERED = ofMinutes(1);

  private final RedisLink link;
  private final QueueLayout layout;
  private final InstantSource wallClock;
  private final int queuesPerScript;
  private final Script script;
  private final QueueLayout.Reader reader;
  private final QueueLayout.Finder finder;
  private final Newcomers newcomers = new Newcomers();
  private final Map<String, WatchedQueue> watched = new HashMap<>();
  private Instant readAt = Instant.MIN;

  /** Jobs are stamped by the wall clock, so their ages must be too. */
  public RedisSource(RedisEndpoint endpoint, QueueLayout layout, InstantSource wallClock) {
    this.link = new RedisLink(endpoint);
    this.layout = layout;
    this.wallClock = wallClock;
    this.queuesPerScript =
        endpoint.topology() == RedisEndpoint.Topology.CLUSTER ? 1 : QUEUES_A_SCRIPT;
    this.script = layout.script();
    this.reader = layout.reader(endpoint);
    this.finder = layout.finder();
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    readAt = now;
    Read read = new Read(queues, now);
    try {
      read.run();
    } catch (RedisFailure e) {
      queues.forEach(queue -> read.results.putIfAbsent(queue, blind(e)));
    }
    return read.results;
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    if (!now.equals(readAt)) {
      read(List.of(), now);
    }
    try {
      Set<String> found = new HashSet<>(finder.step(link));
      newcomers.step(found, finder.cameRound(), now);
      found.addAll(reader.mentioned());
      return DiscoveryResult.of(found);
    } catch (RedisFailure e) {
      return DiscoveryResult.failed(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public List<String> limitations() {
    return reader.limitations();
  }

  @Override
  public void knowWorkers(WorkerOwners owners) {
    reader.knowWorkers(owners);
  }

  @Override
  public void close() {
    reader.close();
    link.close();
  }

  private List<WatchedQueue> watch(List<String> queues, Instant now) {
    List<WatchedQueue> wanted = new ArrayList<>();
    for (String name : queues) {
      WatchedQueue queue =
          watched.computeIfAbsent(
              name, key -> new WatchedQueue(name, reader.queue(name), newcomers.emptyAt(name)));
      queue.usedAt = now;
      wanted.add(queue);
    }
    if (watched.size() > queues.size()) {
      watched.values().removeIf(queue -> now.isAfter(queue.usedAt.plus(REMEMBERED)));
    }
    return wanted;
  }

  private static ReadResult blind(RedisFailure failure) {
    return new ReadResult.Blind(String.valueOf(failure.getMessage()));
  }

  /** One read of all queues. */
  private final class Read {
    private final Map<String, ReadResult> results = new HashMap<>();
    private final List<String> queues;
    private final Instant now;
    private final Instant wallTime = wallClock.instant();
    private final Deque<WatchedQueue> unread;
    private final LookPlan plan;

    Read(List<String> queues, Instant now) {
      List<WatchedQueue> wanted = watch(queues, now);
      this.queues = queues;
      this.now = now;
      this.unread = new ArrayDeque<>(wanted);
      this.plan = new LookPlan(wanted, now);
    }

    void run() throws RedisFailure {
      trip(Optional.of(reader.overview(queues, wallTime)));
      while (!unread.isEmpty()) {
        trip(Optional.empty());
      }
    }

    private void trip(Optional<List<Script.Call>> overview) throws RedisFailure {
      List<List<WatchedQueue>> batches = plan.nextTrip(unread, queuesPerScript);
      List<Script.Call> calls = new ArrayList<>(batches.stream().map(this::call).toList());
      overview.ifPresent(calls::addAll);
      List<RedisLink.Reply<List<Object>>> replies = link.run(calls);
      if (overview.isPresent()) {
        List<ScriptReply> shared = new ArrayList<>();
        for (RedisLink.Reply<List<Object>> reply : replies.subList(batches.size(), calls.size())) {
          shared.add(new ScriptReply(reply.get()));
        }
        reader.saw(shared, queues, new ReadContext(now, wallTime, plan.budget(), Optional.empty()));
      }
      for (int i = 0; i < batches.size(); i++) {
        try {
          interpret(batches.get(i), new ScriptReply(replies.get(i).get()));
        } catch (RedisFailure e) {
          batches.get(i).forEach(queue -> results.put(queue.name, blind(e)));
          // Each further trip could take a timeout to fail.
          unread.forEach(queue -> results.put(queue.name, blind(e)));
          unread.clear();
        }
      }
    }

    private Script.Call call(List<WatchedQueue> batch) {
      List<String> keys = new ArrayList<>();
      List<Object> arguments = new ArrayList<>();
      for (WatchedQueue queue : batch) {
        List<String> ownKeys = layout.keys(queue.name);
        List<Object> own = queue.reader.arguments(context(queue));
        keys.addAll(ownKeys);
        arguments.add(ownKeys.size());
        arguments.add(own.size());
        arguments.add(queue.thorough ? plan.budget() : -plan.budget());
        arguments.addAll(own);
      }
      return script.with(keys, arguments);
    }

    private void interpret(List<WatchedQueue> batch, ScriptReply reply) {
      ScriptReply answers = reply.array(0);
      List<Long> costs = reply.array(1).numbers();
      for (int i = 0; i < batch.size(); i++) {
        WatchedQueue queue = batch.get(i);
        if (i >= costs.size()) {
          queue.expect(costs.stream().mapToLong(cost -> cost).sum() / costs.size());
          unread.add(queue);
        } else if (answers.isArray(i)) {
          ReadResult.Seen seen = queue.reader.read(answers.array(i), context(queue));
          queue.saw(seen.reading(), costs.get(i), context(queue));
          results.put(queue.name, seen);
        } else {
          results.put(queue.name, new ReadResult.Blind(answers.text(i)));
        }
      }
    }

    private ReadContext context(WatchedQueue queue) {
      return new ReadContext(now, wallTime, plan.budget(), queue.emptyAt);
    }
  }
}
