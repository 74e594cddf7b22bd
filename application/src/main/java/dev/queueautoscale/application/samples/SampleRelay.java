package dev.queueautoscale.application.samples;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.flow.Inferred;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.settings.SlaSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Passes what sizing inferred in one tick through the sample stores into the next observation. */
public final class SampleRelay {
  /** Boot times change with deploys, not with load. */
  private static final Duration SPAWN_MAX_AGE = ofHours(24);

  /** A dead store costs a timeout per try, which the loop can't spare on every tick. */
  private static final Duration RETRY = ofSeconds(15);

  private static final Samples NOTHING_NEW =
      new Samples(List.of(), List.of(), Optional.of(List.of()));

  private final SampleStores stores;
  private final Map<String, List<Duration>> pickups = new HashMap<>();
  private final Map<String, List<Duration>> spawns = new HashMap<>();
  private final Set<String> met = new HashSet<>();
  private Instant retryAt = Instant.MIN;

  public SampleRelay(SampleStores stores) {
    this.stores = stores;
  }

  public void add(String workload, Inferred inferred) {
    keep(pickups, workload, inferred.pickups());
    keep(spawns, workload, inferred.spawns());
  }

  /**
   * The new samples of each workload that was seen. They only refine sizing, so a failure means
   * none.
   */
  public Map<String, Samples> exchange(
      List<Workload> workloads, Map<String, ReadResult.Seen> seen, Instant now) {
    if (met.size() > workloads.size()) {
      Set<String> current = workloads.stream().map(Workload::name).collect(Collectors.toSet());
      Stream.of(pickups.keySet(), spawns.keySet(), met).forEach(names -> names.retainAll(current));
    }
    Map<String, Samples> samples = new HashMap<>();
    Set<String> active = new HashSet<>();
    seen.forEach(
        (name, result) -> {
          samples.put(name, NOTHING_NEW);
          // A queue that stays idle costs the store nothing.
          if (met.add(name)
              || result.reading().hasJobs()
              || pickups.containsKey(name)
              || spawns.containsKey(name)) {
            active.add(name);
          }
        });
    Duration pickupMaxAge =
        workloads.stream()
            .map(workload -> workload.settings().sla().window())
            .min(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
    Map<String, List<Duration>> newPickups =
        exchange(stores.pickups(), pickups, active, pickupMaxAge, now);
    Map<String, List<Duration>> newSpawns =
        exchange(stores.spawns(), spawns, active, SPAWN_MAX_AGE, now);
    for (String name : active) {
      Optional<List<Duration>> boots = Optional.of(newSpawns.getOrDefault(name, List.of()));
      samples.put(name, new Samples(List.of(), newPickups.getOrDefault(name, List.of()), boots));
    }
    return samples;
  }

  private static void keep(
      Map<String, List<Duration>> waiting, String workload, List<Duration> added) {
    if (!added.isEmpty()) {
      waiting.merge(
          workload,
          added,
          (old, more) ->
              Stream.concat(more.stream(), old.stream()).limit(SlaSettings.MAX_SAMPLES).toList());
    }
  }

  private Map<String, List<Duration>> exchange(
      SampleStore store,
      Map<String, List<Duration>> waiting,
      Set<String> workloads,
      Duration maxAge,
      Instant now) {
    Map<String, List<Duration>> added = new HashMap<>();
    workloads.forEach(
        name -> added.put(name, Objects.requireNonNullElse(waiting.remove(name), List.of())));
    try {
      return now.isBefore(retryAt) ? added : store.exchange(added, maxAge);
    } catch (StoreException e) {
      retryAt = now.plus(RETRY);
      return added;
    }
  }
}
