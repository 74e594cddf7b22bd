package dev.queueautoscale.application.remote;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Stands in for a fleet that can't be counted: it has whatever was advised a while ago. */
public final class AssumedFollower {
  public static final Duration LAG = ofSeconds(30);

  private final NavigableMap<Instant, Integer> advised = new TreeMap<>();

  AssumedFollower() {}

  int workers(int advice, Instant now) {
    advised.put(advised.isEmpty() ? Instant.MIN : now, advice);
    Map.Entry<Instant, Integer> followed = requireNonNull(advised.floorEntry(now.minus(LAG)));
    advised.headMap(followed.getKey()).clear();
    return followed.getValue();
  }
}
