package dev.queueautoscale.domain.placement;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.decision.Shortage;
import dev.queueautoscale.domain.settings.SharingSettings;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.Rank;
import dev.queueautoscale.domain.share.Shares;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Tells, of a layout that is full, what a workload has run into and who holds that room. */
final class Shortages {
  private static final int MOST_NAMED = 3;

  private final Layout layout;
  private final CapRoom caps;
  private final Shares shares;
  private final Map<String, Claim> claims = new HashMap<>();
  private final Comparator<String> mostDeserving;

  /** By the full hosts and caps. A thousand workloads that are cut have few of those. */
  private final Map<List<Object>, List<String>> holders = new HashMap<>();

  Shortages(Layout layout, List<Cap> caps, Shares shares, List<Claim> claims) {
    claims.forEach(claim -> this.claims.put(claim.workload(), claim));
    this.layout = layout;
    this.caps = new CapRoom(caps);
    this.shares = shares;
    this.mostDeserving =
        Comparator.<String, Rank>comparing(name -> claim(name).rank())
            .thenComparingInt(name -> -shares.placesOf(name))
            .thenComparing(Comparator.naturalOrder());
    shares.workers().keySet().forEach(name -> this.caps.spend(name, shares.placesOf(name)));
  }

  Shortage of(String workload) {
    List<Cap> reached = caps.reached(workload);
    List<Slots> full = new ArrayList<>();
    Set<String> hostKeys = new TreeSet<>();
    for (Slots host : layout.hosts()) {
      if (host.space(workload) > 0 && !reached.isEmpty()) {
        return new Shortage(keys(reached), false, List.of(), rivals(workload, reached, List.of()));
      }
      boolean able = host.host().able().contains(workload);
      if (able && host.of(workload) >= host.most(workload)) {
        hostKeys.add(SharingSettings.MAX_PER_HOST_KEY);
      } else if (able) {
        full.add(host);
        host.host().capacity().limiter().key().ifPresent(hostKeys::add);
      }
    }
    return new Shortage(
        keys(reached), true, List.copyOf(hostKeys), rivals(workload, reached, full));
  }

  private static List<String> keys(List<Cap> caps) {
    return caps.stream().map(Cap::key).toList();
  }

  private Shortage.Rivals rivals(String workload, List<Cap> reached, List<Slots> full) {
    List<String> all =
        holders.computeIfAbsent(List.of(keys(reached), full), any -> holdersOf(reached, full));
    List<Shortage.Holder> named =
        all.stream()
            .filter(name -> !name.equals(workload))
            .limit(MOST_NAMED)
            .map(name -> new Shortage.Holder(name, shares.of(name), keptFor(name)))
            .toList();
    boolean among = Collections.binarySearch(all, workload, mostDeserving) >= 0;
    Optional<String> yielding =
        named.stream()
            .map(Shortage.Holder::workload)
            .filter(name -> claim(name).rank().compareTo(claim(workload).rank()) <= 0)
            .filter(name -> shares.placesOf(name) > Math.max(1, claim(name).minimum()))
            .findFirst();
    return new Shortage.Rivals(named, all.size() - named.size() - (among ? 1 : 0), yielding);
  }

  private Claim claim(String workload) {
    return requireNonNull(claims.get(workload));
  }

  private List<String> holdersOf(List<Cap> reached, List<Slots> full) {
    Set<String> names = new HashSet<>();
    reached.forEach(cap -> names.addAll(cap.workloads()));
    full.forEach(host -> names.addAll(host.workers().keySet()));
    return names.stream().filter(name -> shares.placesOf(name) > 0).sorted(mostDeserving).toList();
  }

  private int keptFor(String workload) {
    return shares.keptFree().getOrDefault(workload, 0);
  }
}
