package dev.queueautoscale.application.samples;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.flow.Inferred;
import dev.queueautoscale.domain.observation.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Passes what sizing inferred in one tick through the sample stores into the next observation. */
public final class SampleRelay {
  /** Boot times change with deploys, not with load. */
  private static final Duration SPAWN_MAX_AGE = ofHours(24);

  /** A dead store costs a timeout per try, which the loop can't spare on every tick. */
  private static final Duration RETRY = ofSeconds(15);

  private final SampleStores stores;
  private final Duration pickupMaxAge;
  private final Map<String, List<Duration>> pickups = new HashMap<>();
  private final Map<String, List<Duration>> spawns = new HashMap<>();
  private Instant retryAt = Instant.MIN;

  public SampleRelay(List<Workload> workloads, SampleStores stores) {
    this.stores = stores;
    this.pickupMaxAge =
        workloads.stream()
            .map(workload -> workload.settings().sla().window())
            .min(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
  }

  public void add(String workload, Inferred inferred) {
    pickups.put(workload, inferred.pickups());
    spawns.put(workload, inferred.spawns());
  }

  /** The new samples of each of the workloads. They only refine sizing, so a failure means none. */
  public Map<String, Samples> exchange(Set<String> workloads, Instant now) {
    Map<String, List<Duration>> newPickups =
        exchange(stores.pickups(), pickups, workloads, pickupMaxAge, now);
    Map<String, List<Duration>> newSpawns =
        exchange(stores.spawns(), spawns, workloads, SPAWN_MAX_AGE, now);
    return workloads.stream()
        .collect(
            Collectors.toMap(
                name -> name,
                name ->
                    new Samples(
                        List.of(),
                        newPickups.getOrDefault(name, List.of()),
                        Optional.of(newSpawns.getOrDefault(name, List.of())))));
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
