package dev.queueautoscale.web.dashboard;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the latest summary at hand, so that an open page costs the store nothing, and still has
 * something to show when the store is down.
 */
public final class SummarySampler {
  /** How often {@link #tick} must be called. */
  public static final Duration TICK = ofSeconds(2);

  private static final int WORKLOADS_PER_TICK = 250;
  private static final int MOST_TICKS = 5;
  private static final Duration SLACK = ofSeconds(3);
  private static final String NO_SUMMARY = "no leader has published a summary lately";

  /**
   * The last summary that was seen.
   *
   * @param age the time since it was published
   * @param patience the age at which a newer one is overdue
   * @param staleBecause present once it is
   */
  record Latest(
      ClusterSummary summary, Duration age, Duration patience, Optional<String> staleBecause) {}

  private final ClusterApi api;
  private final Clock clock;
  private @Nullable ClusterSummary latest;
  private Instant publishedAt = Instant.EPOCH;
  private String trouble = NO_SUMMARY;
  private int ticks;

  public SummarySampler(ClusterApi api, Clock clock) {
    this.api = api;
    this.clock = clock;
  }

  /** Samples, if it is time to. The store is read outside the lock, since it may hang. */
  public void tick() {
    if (due()) {
      try {
        api.cluster().ifPresentOrElse(summary -> add(summary, api.now()), () -> failed(NO_SUMMARY));
      } catch (StoreException e) {
        failed("this manager is cut off from the cluster: " + e.getMessage());
      }
    }
  }

  private synchronized boolean due() {
    ticks = (ticks + 1) % ticksPerSample();
    return ticks == 0;
  }

  /** A large summary is costly to fetch and parse, so it is read less often. */
  private int ticksPerSample() {
    int workloads = latest == null ? 0 : latest.workloads().size();
    return Math.min(MOST_TICKS, 1 + workloads / WORKLOADS_PER_TICK);
  }

  /** A summary outlasts its leader, so one that is new to us need not be new. */
  private synchronized void add(ClusterSummary summary, Instant storeTime) {
    trouble = NO_SUMMARY;
    if (latest == null || !summary.generatedAt().equals(latest.generatedAt())) {
      Duration age = Duration.between(summary.generatedAt(), storeTime);
      latest = summary;
      publishedAt = age.isNegative() ? clock.now() : clock.now().minus(age);
    }
  }

  private synchronized void failed(String reason) {
    trouble = reason;
  }

  /** Why there is no summary, or no newer one. */
  synchronized String trouble() {
    return trouble;
  }

  /** Empty until the first summary has been seen. One sample may be missed before it is stale. */
  synchronized Optional<Latest> latest() {
    Duration age = Duration.between(publishedAt, clock.now());
    Duration patience = TICK.multipliedBy(2L * ticksPerSample()).plus(SLACK);
    Optional<String> stale = Optional.of(trouble).filter(why -> age.compareTo(patience) > 0);
    return Optional.ofNullable(latest).map(summary -> new Latest(summary, age, patience, stale));
  }
}
