package dev.queueautoscale.application.history;

import dev.queueautoscale.domain.count.Counts;

/**
 * What is recorded of one subject over a stretch of time, be that a second or a month.
 *
 * @param recordedMs for how much of it the subject was in the summaries, readable or not
 */
public record Slice(long recordedMs, Counts counts, Levels levels, Usage usage) {
  public static final Slice NONE = new Slice(0, Counts.NONE, Levels.NONE, Usage.NONE);

  public Slice then(Slice later) {
    return new Slice(
        recordedMs + later.recordedMs,
        counts.plus(later.counts),
        levels.then(later.levels),
        usage.plus(later.usage));
  }

  /**
   * Of a stretch in which the cluster was recorded for so long. A discovered queue that had left
   * the summary was idle, and watched by discovery.
   */
  long unobservedMs(long stretchMs, long clusterMs) {
    return Math.max(0, stretchMs - clusterMs)
        + Math.max(0, recordedMs - counts.coverage().observedMs());
  }
}
