package dev.queueautoscale.drivers.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.KeyScan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One bounded pass through a Redis, in which each driver reports the queues that look like its own.
 */
public final class RedisScan {
  /** A million keys for each pattern and type that is asked for. */
  private static final int MOST_STEPS = 200;

  private static final int BRIEF_STEPS = 4;

  private static final int MOST_KEYS = 10_000;

  /**
   * A queue that seems to be in a store.
   *
   * @param anyList whether it is just a list, which may hold anything
   */
  public record Found(String driver, String prefix, String queue, boolean anyList) {}

  private final RedisLink link;
  private final Map<List<String>, Set<String>> scanned = new HashMap<>();
  private final Set<Found> found =
      new TreeSet<>(Comparator.comparing(Found::prefix).thenComparing(Found::queue));
  private final int mostSteps;
  private String driver = "";

  private RedisScan(RedisLink link, int mostSteps) {
    this.mostSteps = mostSteps;
    this.link = link;
  }

  /** The surest come first: the frameworks' queues, and plain lists last. */
  public static List<Found> of(RedisEndpoint endpoint, Collection<Driver> drivers)
      throws RedisFailure {
    return of(endpoint, drivers, NearMatches.Effort.THOROUGH);
  }

  public static List<Found> of(
      RedisEndpoint endpoint, Collection<Driver> drivers, NearMatches.Effort effort)
      throws RedisFailure {
    List<Found> all = new ArrayList<>();
    try (RedisLink link = new RedisLink(endpoint)) {
      RedisScan scan =
          new RedisScan(link, effort == NearMatches.Effort.BRIEF ? BRIEF_STEPS : MOST_STEPS);
      for (Driver driver : Driver.frameworksFirst(drivers)) {
        scan.driver = driver.name();
        scan.found.clear();
        driver.detect(scan);
        all.addAll(scan.found);
      }
    }
    all.sort(Comparator.comparing(Found::anyList));
    return all;
  }

  /** Drivers that ask for the same keys share one scan. */
  public Set<String> keys(String match, String type) throws RedisFailure {
    Set<String> keys = scanned.get(List.of(match, type));
    if (keys == null) {
      KeyScan scan = new KeyScan(match, type, KeyScan.WHOLE_KEY);
      keys = new HashSet<>(scan.step(link));
      for (int step = 1; step < mostSteps && keys.size() < MOST_KEYS && !scan.cameRound(); step++) {
        keys.addAll(scan.step(link));
      }
      scanned.put(List.of(match, type), keys);
    }
    return keys;
  }

  public List<String> members(String set) throws RedisFailure {
    return new ScriptReply(link.call(redis -> redis.srandmember(set.getBytes(UTF_8), MOST_KEYS)))
        .texts();
  }

  public void found(String prefix, String queue) {
    found.add(new Found(driver, prefix, queue, false));
  }

  /** Reports the names that match a pattern with the groups {@code prefix} and {@code queue}. */
  public void found(Pattern pattern, Collection<String> names) {
    for (String name : names) {
      Matcher match = pattern.matcher(name);
      if (match.matches()) {
        found(match.group("prefix"), match.group("queue"));
      }
    }
  }

  public void foundList(String key) {
    found.add(new Found(driver, "", key, true));
  }
}
