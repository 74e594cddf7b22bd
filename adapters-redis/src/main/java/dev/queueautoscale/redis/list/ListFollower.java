package dev.queueautoscale.redis.list;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Learns the ages and departures of a list's opaque jobs, by finding where the newest job of the
 * last look has moved to: whatever lies behind it has arrived since.
 *
 * <p>Identical or huge payloads, or more arrivals than the search reaches, make it count too few
 * arrivals. Jobs then seem older than they are, never younger.
 */
final class ListFollower {
  static final int REACH = 10_000;
  static final int LONGEST_MARKER = 256 << 10;
  private static final Script PEEK = new Script(ListFollower.class, "peek.lua");
  private static final byte[] NO_MARKER = {};

  /** After a longer gap, new jobs may have waited much longer than we have seen them. */
  private static final Duration LONGEST_GAP = ofSeconds(10);

  private Cohorts waiting = Cohorts.NONE;
  private byte[] newest = NO_MARKER;
  private byte[] oldest = NO_MARKER;
  private long departed;
  private Instant lookedAt = Instant.MIN;

  /** Jobs first seen by this time were found waiting, rather than seen to arrive. */
  private Instant unwatchedUntil = Instant.MIN;

  RedisLink.Request<List<Object>> peek(String key, Head head) {
    return PEEK.with(
        List.of(key), List.of(head == Head.LEFT ? 0 : -1, REACH, LONGEST_MARKER, newest, oldest));
  }

  QueueReading sawEmpty(Instant now) {
    newest = NO_MARKER;
    oldest = NO_MARKER;
    return advance(0, 0, now);
  }

  QueueReading saw(ScriptReply peek, Instant now) {
    long length = peek.number(0);
    long arrived;
    if (peek.number(1) >= 0) {
      arrived = peek.number(1);
    } else if (peek.number(2) >= 0) {
      // The newest job left before the oldest, so the list is served from its other end.
      arrived = peek.number(2);
    } else {
      arrived = newest.length == 0 ? 0 : Math.min(length, REACH);
    }
    newest = peek.bytes(3);
    oldest = peek.bytes(4);
    return advance(length, arrived, now);
  }

  private QueueReading advance(long length, long arrived, Instant now) {
    boolean watched = !now.isAfter(lookedAt.plus(LONGEST_GAP));
    if (!watched) {
      unwatchedUntil = now;
    }

    lookedAt = now;
    long left = Math.max(0, waiting.jobs() + arrived - length);
    departed += left;
    waiting = waiting.next(left, length, now);
    Duration age = waiting.oldestAge(now);
    boolean unwatched = length > 0 && !now.minus(age).isAfter(unwatchedUntil);
    OptionalLong unknown = OptionalLong.empty();
    return new QueueReading(
        length,
        Optional.of(new Age(age, unwatched)),
        false,
        new Counters(unknown, watched ? OptionalLong.of(departed) : unknown, unknown, unknown));
  }
}
