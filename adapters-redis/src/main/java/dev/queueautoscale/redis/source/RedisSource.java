package dev.queueautoscale.redis.source;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Queues in Redis, of any layout. One round trip reads them all. */
public final class RedisSource implements QueueSource {
  /** Few enough that one script never holds Redis up for long. */
  private static final int QUEUES_A_SCRIPT = 50;

  private static final Duration REMEMBERED = ofMinutes(1);

  private final RedisLink link;
  private final QueueLayout layout;
  private final InstantSource wallClock;
  private final int queuesPerScript;
  private final Script script;
  private final QueueLayout.Finder finder;
  private final Map<String, QueueState> states = new HashMap<>();
  private Set<String> mentioned = Set.of();
  private Instant readAt = Instant.MIN;

  /** Jobs are stamped by the wall clock, so their ages must be too. */
  public RedisSource(RedisEndpoint endpoint, QueueLayout layout, InstantSource wallClock) {
    this.link = new RedisLink(endpoint);
    this.layout = layout;
    this.wallClock = wallClock;
    this.queuesPerScript =
        endpoint.topology() == RedisEndpoint.Topology.CLUSTER ? 1 : QUEUES_A_SCRIPT;
    this.script = layout.script();
    this.finder = layout.finder();
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    readAt = now;
    Instant wallTime = wallClock.instant();
    List<List<ReadContext>> batches = batches(queues, now, wallTime);
    List<Script.Call> calls = new ArrayList<>(batches.stream().map(this::call).toList());
    layout.overview(queues, wallTime).ifPresent(calls::add);
    List<RedisLink.Reply<List<Object>>> replies = link.run(calls);

    Map<String, ReadResult> results = new HashMap<>();
    try {
      List<Object> overview =
          calls.size() > batches.size() ? replies.get(batches.size()).get() : List.of();
      QueueLayout.Reader reader = layout.reader(new ScriptReply(overview));
      mentioned = reader.mentioned();
      for (int i = 0; i < batches.size(); i++) {
        interpret(batches.get(i), replies.get(i), reader, results);
      }
    } catch (RedisFailure e) {
      queues.forEach(
          queue -> results.put(queue, new ReadResult.Blind(String.valueOf(e.getMessage()))));
    }
    return results;
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    if (!now.equals(readAt)) {
      read(List.of(), now);
    }
    try {
      Set<String> found = new HashSet<>(finder.step(link));
      found.addAll(mentioned);
      return DiscoveryResult.of(found);
    } catch (RedisFailure e) {
      return DiscoveryResult.failed(String.valueOf(e.getMessage()));
    }
  }

  private List<List<ReadContext>> batches(List<String> queues, Instant now, Instant wallTime) {
    List<List<ReadContext>> batches = new ArrayList<>();
    for (int i = 0; i < queues.size(); i++) {
      if (i % queuesPerScript == 0) {
        batches.add(new ArrayList<>());
      }
      QueueState state = states.computeIfAbsent(queues.get(i), queue -> new QueueState());
      state.usedAt = now;
      batches.get(batches.size() - 1).add(new ReadContext(queues.get(i), state, now, wallTime));
    }
    if (states.size() > queues.size()) {
      states.values().removeIf(state -> now.isAfter(state.usedAt.plus(REMEMBERED)));
    }
    return batches;
  }

  private Script.Call call(List<ReadContext> batch) {
    List<String> keys = new ArrayList<>();
    List<Object> arguments = new ArrayList<>();
    for (ReadContext context : batch) {
      List<String> ownKeys = layout.keys(context.queue());
      List<Object> own = layout.arguments(context);
      keys.addAll(ownKeys);
      arguments.add(ownKeys.size());
      arguments.add(own.size());
      arguments.addAll(own);
    }
    return script.with(keys, arguments);
  }

  private static void interpret(
      List<ReadContext> batch,
      RedisLink.Reply<List<Object>> reply,
      QueueLayout.Reader reader,
      Map<String, ReadResult> results) {
    for (int i = 0; i < batch.size(); i++) {
      ReadContext context = batch.get(i);
      try {
        ScriptReply all = new ScriptReply(reply.get());
        results.put(
            context.queue(),
            all.isArray(i)
                ? reader.read(all.array(i), context)
                : new ReadResult.Blind(all.text(i)));
      } catch (RedisFailure e) {
        results.put(context.queue(), new ReadResult.Blind(String.valueOf(e.getMessage())));
      }
    }
  }

  @Override
  public void close() {
    link.close();
  }
}
