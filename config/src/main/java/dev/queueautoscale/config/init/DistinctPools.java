package dev.queueautoscale.config.init;

import dev.queueautoscale.drivers.api.importing.AppVariables;
import dev.queueautoscale.drivers.api.importing.ImportContext;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Pools of which no two have the same queue, as a config demands.
 *
 * @param totalWorkers today's ceiling, if the pools' own would add up to more
 */
record DistinctPools(List<ImportedPool> pools, Optional<String> totalWorkers) {
  static final int DEFAULT_MAX = 10;

  /** The pools that one connection can serve have the same. */
  record Place(String driver, List<String> keys, Path directory) {
    static Place of(ImportedPool pool, ImportContext context) {
      AppVariables variables = context.variables(pool.program());
      List<String> keys =
          pool.store().keys().values().stream()
              .map(text -> variables.knows(text) ? variables.peek(text) : text)
              .toList();
      return new Place(pool.store().driver(), keys, pool.program().directory());
    }

    /** Its keys may hold secrets. */
    @Override
    public String toString() {
      return driver;
    }
  }

  /**
   * A queue that several programs serve goes to the one with the fewest queues, which may then grow
   * to all their workers.
   */
  static DistinctPools of(List<ImportedPool> given, ImportContext context) {
    List<ImportedPool> pools = new ArrayList<>(given);
    Map<List<?>, Integer> owners = new HashMap<>();
    boolean overlaps = false;
    List<Integer> order =
        IntStream.range(0, given.size())
            .boxed()
            .sorted(Comparator.comparing(at -> given.get(at).queues().size()))
            .toList();
    for (int at : order) {
      ImportedPool pool = given.get(at);
      Place place = Place.of(pool, context);
      AppVariables variables = context.variables(pool.program());
      List<String> own = new ArrayList<>();
      Set<Integer> others = new TreeSet<>();
      for (String queue : pool.queues()) {
        Integer owner = owners.putIfAbsent(List.of(place, variables.value(queue)), at);
        if (owner == null) {
          own.add(queue);
        } else if (owner != at) {
          others.add(owner);
          context.note(
              pool.program().origin(),
              "a queue has one pool, so '%s' is left to the command of %s"
                  .formatted(variables.value(queue), given.get(owner).program().origin().name()));
        }
      }
      others.forEach(owner -> pools.set(owner, joined(pools.get(owner), pool, context)));
      pools.set(at, pool.withQueues(own));
      overlaps |= !others.isEmpty() && pool.size().max().isPresent() && !own.isEmpty();
    }
    pools.removeIf(pool -> pool.queues().isEmpty());
    boolean shared =
        overlaps || given.stream().anyMatch(pool -> pool.size().sharedMax().isPresent());
    return new DistinctPools(pools, shared ? Optional.of(total(given, context)) : Optional.empty());
  }

  private static ImportedPool joined(
      ImportedPool owner, ImportedPool other, ImportContext context) {
    ImportedPool.Size size = owner.size();
    Optional<String> max =
        size.max()
            .or(other.size()::max)
            .map(
                any ->
                    String.valueOf(
                        max(owner, size.max(), context) + max(other, other.size().max(), context)));
    return owner.withSize(
        new ImportedPool.Size(size.min().or(other.size()::min), max, size.sharedMax()));
  }

  private static String total(List<ImportedPool> pools, ImportContext context) {
    Map<Origin, ImportedPool> byProgram = new LinkedHashMap<>();
    pools.forEach(pool -> byProgram.put(pool.program().origin(), pool));
    Optional<String> only = pools.get(0).size().sharedMax().filter(any -> byProgram.size() == 1);
    if (only.isPresent()) {
      return only.get();
    }
    int total = 0;
    for (ImportedPool pool : byProgram.values()) {
      total += max(pool, pool.size().sharedMax().or(pool.size()::max), context);
      if (pool.size().sharedMax().isPresent()) {
        context.note(
            pool.program().origin(),
            "its maximum holds for each of its queues, and max_total_workers for all pools together");
      }
    }
    return String.valueOf(Math.max(1, total));
  }

  private static int max(ImportedPool pool, Optional<String> text, ImportContext context) {
    return text.map(count -> context.variables(pool.program()).count("its size", count))
        .orElse(DEFAULT_MAX);
  }
}
