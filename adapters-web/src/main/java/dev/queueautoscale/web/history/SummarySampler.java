package dev.queueautoscale.web.history;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Samples the cluster's summary into memory. Readers get what was last sampled, so an open page
 * costs the store nothing, and still has something to show when the store is down.
 */
public final class SummarySampler {
  /** How often {@link #tick} must be called. */
  public static final Duration TICK = ofSeconds(2);

  private static final int WORKLOADS_PER_TICK = 250;
  private static final int MOST_TICKS = 5;
  private static final Duration SLACK = ofSeconds(3);
  private static final String NO_SUMMARY = "no leader has published a summary lately";

  /**
   * One workload as it was last seen, and its past.
   *
   * @param decisions the latest changes of target, newest first
   */
  public record WorkloadHistory(
      WorkloadSummary workload, Curves curves, List<ScalingChange> decisions, Savings savings) {}

  /**
   * The last summary that was seen, with what the earlier ones add to it.
   *
   * @param age the time since it was first seen
   * @param staleBecause present if a newer one is overdue
   */
  public record LatestSummary(
      ClusterSummary summary, Duration age, Optional<String> staleBecause, Savings savings) {}

  private final Supplier<Optional<ClusterSummary>> summaries;
  private final Clock clock;
  private @Nullable ClusterHistory history;
  private Instant advancedAt;
  private String trouble = NO_SUMMARY;
  private int ticks;

  public SummarySampler(Supplier<Optional<ClusterSummary>> summaries, Clock clock) {
    this.summaries = summaries;
    this.clock = clock;
    this.advancedAt = clock.now();
  }

  /** Samples, if it is time to. The store is read outside the lock, since it may hang. */
  public void tick() {
    if (due()) {
      try {
        summaries.get().ifPresentOrElse(this::add, () -> failed(NO_SUMMARY));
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
    int workloads = history == null ? 0 : history.latest().workloads().size();
    return Math.min(MOST_TICKS, 1 + workloads / WORKLOADS_PER_TICK);
  }

  /** One sample may be missed before that counts as a break. */
  private Duration patience() {
    return TICK.multipliedBy(2L * ticksPerSample()).plus(SLACK);
  }

  private synchronized void add(ClusterSummary summary) {
    trouble = NO_SUMMARY;
    if (history == null) {
      history = new ClusterHistory(summary);
    } else if (summary.generatedAt().equals(history.latest().generatedAt())) {
      return;
    } else {
      history.add(summary, patience());
    }
    advancedAt = clock.now();
  }

  private synchronized void failed(String reason) {
    trouble = reason;
  }

  /** Why there is no snapshot, or no newer one. */
  public synchronized String trouble() {
    return trouble;
  }

  /** Empty until the first summary has been seen. */
  public synchronized Optional<LatestSummary> snapshot() {
    Duration age = Duration.between(advancedAt, clock.now());
    Optional<String> stale = Optional.of(trouble).filter(why -> age.compareTo(patience()) > 0);
    return Optional.ofNullable(history)
        .map(seen -> new LatestSummary(seen.latest(), age, stale, seen.savings()));
  }

  public synchronized Optional<WorkloadHistory> workload(String name, ChartRange range) {
    return Optional.ofNullable(history).flatMap(seen -> seen.workload(name, range));
  }
}
