package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps each workload's recent samples in a short stream that every manager of the app reads. */
public final class RedisSampleStore implements SampleStore {
  private static final Script EXCHANGE =
      new Script(RedisSampleStore.class, "types.lua", "samples.lua");
  private static final int BATCHES_KEPT = 100;

  /** One manager's samples of one tick. */
  record Batch(List<Duration> samples) {}

  private final AppSpace space;
  private final String kind;
  private final Map<String, String> nextIds = new HashMap<>();

  /** The {@code kind} keeps pickup times and spawn latencies apart. */
  public RedisSampleStore(RedisEndpoint endpoint, String app, String kind) {
    this.space = new AppSpace(endpoint, app);
    this.kind = kind;
  }

  @Override
  public Map<String, List<Duration>> exchange(Map<String, List<Duration>> added, Duration maxAge) {
    if (added.isEmpty()) {
      return Map.of();
    }
    List<String> workloads = new ArrayList<>();
    List<Object> arguments = new ArrayList<>(List.of(maxAge.toMillis(), BATCHES_KEPT));
    added.forEach(
        (workload, samples) -> {
          workloads.add(workload);
          arguments.add(nextIds.getOrDefault(workload, "0"));
          arguments.add(samples.isEmpty() ? "" : StoredJson.write(new Batch(samples)));
        });
    List<String> keys = workloads.stream().map(name -> space.key(kind + ":" + name)).toList();
    ScriptReply streams = space.run(EXCHANGE, keys, arguments);

    Map<String, List<Duration>> found = new HashMap<>();
    for (int i = 0; i < workloads.size(); i++) {
      List<Duration> samples = new ArrayList<>();
      for (ScriptReply entry : streams.array(i).arrays()) {
        nextIds.put(workloads.get(i), after(entry.text(0)));
        Records.readIfAble(entry.array(1).text(1), Batch.class)
            .ifPresent(batch -> samples.addAll(batch.samples()));
      }
      found.put(workloads.get(i), samples);
    }
    return found;
  }

  private static String after(String id) {
    int dash = id.indexOf('-');
    return id.substring(0, dash + 1) + (Long.parseLong(id.substring(dash + 1)) + 1);
  }

  @Override
  public void close() {
    space.close();
  }
}
