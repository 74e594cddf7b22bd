package dev.queueautoscale.drivers.laravel.redis;

import dev.queueautoscale.drivers.store.Attempts;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Growth;
import java.util.OptionalLong;

/**
 * Counts one queue's jobs that failed and were released for another attempt. Such a job passes from
 * the delayed set through the list to the reserved set, and counts where a sample first meets it.
 */
final class Releases {
  private final Attempts attempts;
  private final Growth delayedSet = new Growth();
  private double total;

  /** Those that the first read finds failed before we watched. */
  private boolean watching;

  /** Those counted among the delayed without being sampled, which later samples will meet. */
  private double countedAhead;

  /** Whether the list still holds such jobs. */
  private boolean listOutran;

  private boolean anyDelayed;

  Releases(Attempts attempts) {
    this.attempts = attempts;
  }

  long total() {
    return Math.round(total);
  }

  void sawDelayed(ScriptReply sample, long size) {
    anyDelayed = size > 0;
    double found = fresh(sample, 0, true);
    double unsampled = found * (weight(sample, delayedSet.to(size)) - 1);
    countedAhead += unsampled;
    total += found + unsampled;
  }

  void sawListed(ScriptReply sample, long arrived) {
    double weight = weight(sample, arrived);
    double found = fresh(sample, weight, true);
    listOutran |= weight > 1 && found > 0;
    total += found * weight;
  }

  /** The last of the three. */
  void sawReserved(ScriptReply sample, long listed) {
    total += fresh(sample, 1, !listOutran);
    listOutran &= listed > 0;
    countedAhead = listed > 0 || anyDelayed ? countedAhead : 0;
    watching = true;
  }

  /** How many jobs each sampled one stands for. */
  private static double weight(ScriptReply sample, long jobs) {
    return sample.isEmpty() || sample.number(0) == 0
        ? 1
        : Math.max(1, (double) jobs / sample.number(0));
  }

  /** A job that was never seen before may be so many of those {@code countedAhead}. */
  private double fresh(ScriptReply sample, double standsFor, boolean strangersCount) {
    double failures = 0;
    for (ScriptReply job : sample.arrayOrEmpty(1).arrays()) {
      OptionalLong since = attempts.saw(job.text(0), job.number(1));
      if (since.isPresent()) {
        failures += (double) since.getAsLong();
      } else if (standsFor > 0 && countedAhead > 0) {
        countedAhead -= standsFor;
      } else if (strangersCount) {
        failures++;
      }
    }
    return watching ? failures : 0;
  }
}
