package dev.queueautoscale.redis.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/**
 * Learns the ages and departures of a list's opaque jobs, by finding where the newest job of the
 * last read has moved to: whatever lies behind it has arrived since.
 *
 * <p>Identical or huge payloads, or more arrivals than the search reaches, make it count too few
 * arrivals. Jobs then seem older than they are, never younger.
 */
public final class ListFollower {
  /** As in helpers.lua. */
  public static final int REACH = 10_000;

  private static final byte[] NO_MARKER = {};

  /** After a longer gap, new jobs may have waited much longer than we have seen them. */
  private static final Duration LONGEST_GAP = ofSeconds(10);

  private Cohorts waiting = Cohorts.NONE;
  private byte[] newest = NO_MARKER;
  private byte[] oldest = NO_MARKER;
  private long departed;
  private boolean watched;
  private Duration lastWait = Duration.ZERO;
  private Instant readAt = Instant.MIN;

  /** Jobs first seen by this time were found waiting, rather than seen to arrive. */
  private Instant unwatchedUntil = Instant.MIN;

  /** The last two arguments of the Lua function {@code follow}. */
  public List<Object> markers() {
    return List.of(newest, oldest);
  }

  /** Takes in what {@code follow} returned. An empty reply stands for an empty list. */
  public ListFollower saw(ScriptReply reply, Instant now) {
    long length = reply.isEmpty() ? 0 : reply.number(0);
    long arrived = length == 0 ? 0 : arrivals(reply, length);
    newest = length == 0 ? NO_MARKER : reply.bytes(3);
    oldest = length == 0 ? NO_MARKER : reply.bytes(4);
    watched = !now.isAfter(readAt.plus(LONGEST_GAP));
    if (!watched) {
      unwatchedUntil = now;
    }
    readAt = now;
    long left = Math.max(0, waiting.jobs() + arrived - length);
    departed += left;
    lastWait = left == 0 ? Duration.ZERO : waiting.ageBehind(left - 1, now);
    waiting = waiting.next(left, length, now);
    return this;
  }

  public long length() {
    return waiting.jobs();
  }

  /** The payload that is next to be taken; empty if there is none or it is too long. */
  public String head() {
    return new String(oldest, UTF_8);
  }

  /** Since we first saw the job that has so many ahead of it. */
  public Age ageBehind(long ahead) {
    Duration age = waiting.ageBehind(ahead, readAt);
    return new Age(age, ahead < length() && !readAt.minus(age).isAfter(unwatchedUntil));
  }

  public Age age() {
    return ageBehind(0);
  }

  /** Of the last job to have left since the previous read. */
  public Duration lastWait() {
    return lastWait;
  }

  public OptionalLong departed() {
    return watched ? OptionalLong.of(departed) : OptionalLong.empty();
  }

  private long arrivals(ScriptReply reply, long length) {
    if (reply.number(1) >= 0) {
      return reply.number(1);
    }
    if (reply.number(2) >= 0) {
      // The newest job left before the oldest, so the list is served from its other end.
      return reply.number(2);
    }
    return newest.length == 0 ? 0 : Math.min(length, REACH);
  }
}
