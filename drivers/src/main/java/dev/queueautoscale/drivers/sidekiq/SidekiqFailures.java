package dev.queueautoscale.drivers.sidekiq;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Growth;
import dev.queueautoscale.redis.source.Scripts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;

/**
 * Counts failed attempts by queue, from the jobs that come into the retry and dead sets. A job that
 * is not retried shows only in Sidekiq's count for all queues, which tells its queue if there is
 * one.
 */
final class SidekiqFailures {
  private static final Script SAMPLE = Scripts.whole(SidekiqLayout.class, "sidekiq-failed.lua");

  /** An older failure that a sample comes upon is no news. */
  private static final Duration RECENT = ofMinutes(2);

  private static final int MOST_QUEUES = 20_000;

  private final String prefix;
  private final Random random = new Random(0);
  private final Map<String, Instant> counted = new LinkedHashMap<>();
  private final Map<String, Double> totals = new HashMap<>();
  private final Growth retrySet = new Growth();
  private final Growth allQueues = new Growth();
  private Optional<Instant> countedUntil = Optional.empty();
  private String deadPast = "+inf";
  private Set<String> served = Set.of();

  /**
   * Those found in the sets that Sidekiq's own count, which comes with heartbeats, has yet to show.
   */
  private double ahead;

  SidekiqFailures(String prefix) {
    this.prefix = prefix;
  }

  List<Script.Call> calls(Instant wallTime) {
    Instant since = Collections.max(List.of(countedUntil.orElse(wallTime), wallTime.minus(RECENT)));
    int start = random.nextInt(Integer.MAX_VALUE);
    return List.of(
        SAMPLE.with(List.of(prefix + "retry"), List.of("-inf", start, Seconds.unixText(since))),
        SAMPLE.with(List.of(prefix + "dead"), List.of(deadPast, start, "")));
  }

  void saw(ScriptReply retry, ScriptReply dead, Instant wallTime) {
    countedUntil = countedUntil.or(() -> Optional.of(wallTime));
    counted.values().removeIf(at -> at.plus(RECENT.multipliedBy(2)).isBefore(wallTime));
    List<String> fresh = new ArrayList<>();
    for (ScriptReply job : retry.array(2).arrays()) {
      if (counted.putIfAbsent(job.text(1), wallTime) == null) {
        fresh.add(job.text(0));
      }
    }
    long growth = retrySet.to(retry.number(0));
    boolean outrun = retry.number(1) < retry.number(0) && !fresh.isEmpty() && growth > fresh.size();
    if (outrun) {
      // The sample stands for all that the set has gained, so later samples must pass those over.
      countedUntil = Optional.of(wallTime);
    }
    add(fresh, outrun ? growth : fresh.size());
    add(dead.array(2).arrays().stream().map(job -> job.text(0)).toList(), dead.number(0));
    deadPast =
        dead.optionalText(3)
            .map(score -> "(" + score)
            .orElse(deadPast.equals("+inf") ? "-inf" : deadPast);
  }

  /** Takes in Sidekiq's own count, and the queues that its processes serve now. */
  void sawTotal(long failed, Set<String> queues) {
    // A process adds its last failures as it exits.
    served = queues.isEmpty() ? served : queues;
    long gained = allQueues.to(failed);
    if (gained > ahead && served.size() == 1) {
      totals.merge(served.iterator().next(), gained - ahead, Double::sum);
    }
    ahead = Math.max(0, ahead - gained);
  }

  OptionalLong total(String queue) {
    return OptionalLong.of(Math.round(totals.getOrDefault(queue, 0.0)));
  }

  private void add(List<String> sample, long failures) {
    if (totals.size() > MOST_QUEUES) {
      totals.clear();
    }
    sample.forEach(queue -> totals.merge(queue, (double) failures / sample.size(), Double::sum));
    ahead += failures;
  }
}
