package dev.queueautoscale.drivers.store;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Remembers how often each job had failed when last seen. A framework may keep no count, but a job
 * that is retried carries its attempts, so a job that fails often between two reads tells of them
 * all.
 */
public final class Attempts {
  private static final int MOST_JOBS = 50_000;

  private final Map<String, Long> failures =
      new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Long> eldest) {
          return size() > MOST_JOBS;
        }
      };

  /** Returns how many times it has failed since it was last seen; nothing if it never was. */
  public OptionalLong saw(String job, long failed) {
    Long before = failures.put(job, failed);
    return before == null ? OptionalLong.empty() : OptionalLong.of(Math.max(0, failed - before));
  }
}
