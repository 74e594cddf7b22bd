package dev.queueautoscale.redis.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.source.KeyScan;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks through a Redis once for signs of queues, for {@code init} and for {@code check}'s near
 * matches.
 */
public final class Survey {
  /** A million keys for each kind that is looked for. */
  private static final int MOST_STEPS = 200;

  private static final int MOST_SIGNS = 10_000;

  private static final Pattern LARAVEL =
      Pattern.compile("(?<prefix>.*?)queues:(?<queue>.+?)(?::delayed|:reserved|:notify)?");
  private static final Pattern RQ =
      Pattern.compile("(?<prefix>)rq:(?:queue|scheduled):(?<queue>.+?)(?::intermediate)?");

  private static final Pattern BULLMQ = Pattern.compile("(?<prefix>.+):(?<queue>[^:]+):meta");
  private static final Pattern BINDING =
      Pattern.compile("(?<prefix>.*)_kombu\\.binding\\.(?!celeryev$)(?!.*pidbox$).+");
  private static final Pattern SIDEKIQ_QUEUES = Pattern.compile("(?<prefix>(?:.*:)?)queues");

  /** What keeps a queue, with the surest signs first. */
  public enum Kind {
    LARAVEL_REDIS,
    RQ,
    BULLMQ,
    CELERY,
    SIDEKIQ,
    REDIS_STREAM,
    REDIS_LIST
  }

  /** One queue that seems to be there. */
  public record Sign(Kind kind, String prefix, String queue) {}

  private final RedisLink link;
  private final Set<Sign> signs = new HashSet<>();

  private Survey(RedisLink link) {
    this.link = link;
  }

  /** In the order of their kinds. */
  public static List<Sign> of(RedisEndpoint endpoint) throws RedisFailure {
    try (RedisLink link = new RedisLink(endpoint)) {
      Survey survey = new Survey(link);
      survey.look();
      return survey.signs.stream()
          .sorted(
              Comparator.comparing(Sign::kind)
                  .thenComparing(Sign::prefix)
                  .thenComparing(Sign::queue))
          .toList();
    }
  }

  private void look() throws RedisFailure {
    for (String key : keys("*", "list")) {
      if (!note(Kind.RQ, RQ, key)) {
        note(Kind.LARAVEL_REDIS, LARAVEL, key);
      }
      signs.add(new Sign(Kind.REDIS_LIST, "", key));
    }
    keys("*queues:*", "zset").forEach(key -> note(Kind.LARAVEL_REDIS, LARAVEL, key));
    keys("*:meta", "hash").forEach(key -> note(Kind.BULLMQ, BULLMQ, key));
    keys("*", "stream").forEach(key -> signs.add(new Sign(Kind.REDIS_STREAM, "", key)));
    for (String key : keys("*", "set")) {
      Matcher binding = BINDING.matcher(key);
      Matcher queues = SIDEKIQ_QUEUES.matcher(key);
      if (key.equals("rq:queues")) {
        members(key).forEach(member -> note(Kind.RQ, RQ, member));
      } else if (binding.matches()) {
        members(key)
            .forEach(
                member ->
                    signs.add(
                        new Sign(
                            Kind.CELERY,
                            binding.group("prefix"),
                            member.replaceFirst("(?s).*\\x06\\x16", ""))));
      } else if (queues.matches()) {
        members(key)
            .forEach(member -> signs.add(new Sign(Kind.SIDEKIQ, queues.group("prefix"), member)));
      }
    }
  }

  private boolean note(Kind kind, Pattern pattern, String key) {
    Matcher match = pattern.matcher(key);
    if (!match.matches()) {
      return false;
    }
    signs.add(new Sign(kind, match.group("prefix"), match.group("queue")));
    return true;
  }

  private List<String> members(String set) throws RedisFailure {
    return link.call(commands -> commands.srandmember(set.getBytes(UTF_8), MOST_SIGNS)).stream()
        .map(member -> new String(member, UTF_8))
        .toList();
  }

  private Set<String> keys(String match, String type) throws RedisFailure {
    KeyScan scan = new KeyScan(match, type, Optional::of);
    Set<String> keys = new HashSet<>(scan.step(link));
    for (int steps = 1;
        steps < MOST_STEPS && keys.size() < MOST_SIGNS && !scan.cameRound();
        steps++) {
      keys.addAll(scan.step(link));
    }
    return keys;
  }
}
