package dev.queueautoscale.config.check;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.config.ConnectionConfig;
import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.NearMatches;
import dev.queueautoscale.drivers.api.RedisScan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Says of a queue that has never had a job what its store has that may have been meant. */
public final class NearMatchWatch implements QueueSource {
  private static final Duration FIRST_PAUSE = ofSeconds(1);
  private static final Duration LONGEST_PAUSE = ofMinutes(5);

  /** Each is compared with every queue in the store. */
  private static final int MOST_QUEUES = 100;

  private final QueueSource source;
  private final ConnectionConfig connection;
  private final Collection<Driver> drivers;
  private final Set<String> hadJobs = new HashSet<>();
  private final Map<String, String> advice = new HashMap<>();
  private Set<String> lastDiscovered = Set.of();
  private Optional<Instant> lookedAt = Optional.empty();
  private Duration pause = FIRST_PAUSE;
  private volatile Predicate<RedisScan.Found> taken = any -> false;

  public NearMatchWatch(
      QueueSource source, ConnectionConfig connection, Collection<Driver> drivers) {
    this.source = source;
    this.connection = connection;
    this.drivers = drivers;
  }

  /** Any thread may call it, as a reload does. */
  public void passOver(Predicate<RedisScan.Found> queues) {
    taken = queues;
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, ReadResult> results = new HashMap<>(source.read(queues, now));
    Set<String> wanted = new HashSet<>(queues);
    hadJobs.addAll(lastDiscovered);
    hadJobs.retainAll(wanted);
    List<String> unused = new ArrayList<>();
    for (String queue : queues) {
      if (!hadJobs.contains(queue) && results.get(queue) instanceof ReadResult.Seen seen) {
        (used(seen.given(0).reading()) ? hadJobs : unused).add(queue);
      }
    }
    lookedAt = lookedAt.or(() -> Optional.of(now));
    if (!unused.isEmpty() && !now.isBefore(lookedAt.get().plus(pause))) {
      lookedAt = Optional.of(now);
      pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
      look(unused, wanted, now);
    }
    for (String queue : unused) {
      if (advice.containsKey(queue) && results.get(queue) instanceof ReadResult.Seen seen) {
        results.put(
            queue,
            seen.noting(
                "The queue '%s' has had no job, but %s".formatted(queue, advice.get(queue))));
      }
    }
    return results;
  }

  private static boolean used(QueueReading reading) {
    return reading.backlog() > 0
        || reading.hasJobs()
        || reading.hints().delayed() > 0
        || reading.counters().completed().orElse(0) > 0;
  }

  private void look(List<String> unused, Set<String> wanted, Instant now) {
    advice.clear();
    try {
      NearMatches near =
          connection.nearMatches(source, drivers, NearMatches.Effort.BRIEF, now).without(taken);
      for (String queue : unused.subList(0, Math.min(unused.size(), MOST_QUEUES))) {
        near.of(queue, wanted::contains).ifPresent(text -> advice.put(queue, text));
      }
    } catch (PluginException e) {
      // Advice is not worth a blind read. A plugin's driver fails once a reload has closed its jar.
    }
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    DiscoveryResult found = source.discover(patterns, now);
    lastDiscovered = found.queues();
    return found;
  }

  @Override
  public List<String> limitations() {
    return source.limitations();
  }

  @Override
  public void knowWorkers(WorkerOwners owners) {
    source.knowWorkers(owners);
  }

  @Override
  public void knowWorkloads(List<Workload> workloads) {
    source.knowWorkloads(workloads);
  }

  @Override
  public void close() {
    source.close();
  }
}
