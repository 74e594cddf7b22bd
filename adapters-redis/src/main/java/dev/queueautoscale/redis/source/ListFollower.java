package dev.queueautoscale.redis.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Learns the ages and departures of a list's opaque jobs, by finding where the newest job of the
 * last read has moved to: whatever lies behind it has arrived since.
 *
 * <p>Identical payloads, or more turnover than the search reaches, make it count too few arrivals.
 * Jobs then seem older than they are, never younger.
 */
public final class ListFollower {
  /** As in follow.lua. */
  public static final int REACH = 10_000;

  /** After a longer gap, new jobs may have waited much longer than we have seen them. */
  private static final Duration LONGEST_GAP = ofSeconds(10);

  /** Redis finds a payload far faster than a digest, so short ones are always kept. */
  private static final int ALWAYS_KEPT_BYTES = 128;

  /** Longer ones are kept for this long after a search by digest was slow or fell short. */
  private static final Duration KEPT_FOR = ofMinutes(1);

  /** So that the payloads on the wire stay a small part of what a read may cost. */
  private static final int BUDGET_A_KEPT_BYTE = 8;

  /** The job at one end of the list, with its payload if that is kept. */
  @SuppressWarnings("ArrayRecordComponent") // nothing compares it
  private record End(String digest, byte[] payload) {
    static final End NONE = new End("", new byte[0]);

    End next(String found, byte[] sent) {
      return sent.length == 0 && found.equals(digest) ? this : new End(found, sent);
    }

    End within(long bytes) {
      return payload.length <= bytes ? this : new End(digest, NONE.payload);
    }
  }

  private Cohorts waiting = Cohorts.NONE;
  private End newest = End.NONE;
  private End oldest = End.NONE;
  private ScriptReply head = ScriptReply.EMPTY;
  private long departed;
  private long arrived;
  private boolean watched;
  private Duration lastWait = Duration.ZERO;
  private Instant readAt = Instant.MIN;
  private Instant lookedAt = Instant.MIN;
  private Instant keepUntil = Instant.MIN;
  private Optional<Instant> emptyAt = Optional.empty();

  /** Jobs first seen by this time were found waiting, rather than seen to arrive. */
  private Instant unwatchedUntil = Instant.MIN;

  /** The argument {@code known} of the Lua function {@code follow}. */
  public byte[] known(ReadContext context) {
    if (length() == 0) {
      return End.NONE.payload;
    }
    long longest =
        context.now().isBefore(keepUntil)
            ? context.budget() / BUDGET_A_KEPT_BYTE
            : ALWAYS_KEPT_BYTES;
    newest = newest.within(longest);
    oldest = oldest.within(longest);
    ByteArrayOutputStream known = new ByteArrayOutputStream();
    String start =
        length()
            + " "
            + longest
            + " "
            + newest.digest
            + " "
            + oldest.digest
            + " "
            + newest.payload.length
            + " ";
    known.writeBytes(start.getBytes(UTF_8));
    known.writeBytes(newest.payload);
    known.writeBytes(oldest.payload);
    return known.toByteArray();
  }

  /** Takes in what {@code follow} returned. An empty reply stands for an empty list. */
  public ListFollower saw(ScriptReply reply, ReadContext context) {
    Instant now = context.now();
    long length = reply.isEmpty() ? 0 : reply.number(0);
    boolean looked = reply.values().size() > 1;
    arrived = looked ? reply.number(1) : Math.max(0, length - length());
    watched = !now.isAfter(readAt.plus(LONGEST_GAP));
    if (!watched || (arrived > 0 && lookedAt.isBefore(readAt) && length == length())) {
      unwatchedUntil = now;
    }
    if (looked) {
      newest = newest.next(reply.text(3), reply.bytes(5));
      oldest = oldest.next(reply.text(4), reply.bytes(6));
      head = reply.array(7);
      keepUntil = reply.number(2) == 1 ? now.plus(KEPT_FOR) : keepUntil;
      lookedAt = now;
    } else if (length != length()) {
      newest = End.NONE;
      oldest = End.NONE;
      head = ScriptReply.EMPTY;
    }
    readAt = now;
    emptyAt = length == 0 ? Optional.of(now) : emptyAt.or(context::emptyAt);
    long left = Math.max(0, length() + arrived - length);
    departed += left;
    lastWait = left == 0 ? Duration.ZERO : waiting.ageBehind(left - 1, now);
    waiting = waiting.next(left, length, now);
    return this;
  }

  public long length() {
    return waiting.jobs();
  }

  /** Since the previous read, and still there. */
  public long arrived() {
    return arrived;
  }

  /** What the script said of the job that is next to be taken; empty if nothing. */
  public ScriptReply head() {
    return head;
  }

  /** Since we first saw the job that has so many ahead of it. */
  public Age ageBehind(long ahead) {
    Duration age = waiting.ageBehind(ahead, readAt);
    return new Age(age, ahead < length() && !readAt.minus(age).isAfter(unwatchedUntil));
  }

  public Age age() {
    return ageBehind(0);
  }

  /**
   * The next job's age by its stamp, unless it was seen to arrive long after that, as one does that
   * is retried by hand or put back.
   */
  public Age age(Optional<Age> stamped) {
    Age seen = age();
    Optional<Duration> most =
        seen.atLeast()
            ? emptyAt.map(at -> Duration.between(at, readAt))
            : Optional.of(seen.duration());
    return stamped
        .filter(
            age -> most.isEmpty() || age.duration().compareTo(most.get().plus(LONGEST_GAP)) <= 0)
        .orElse(seen);
  }

  /** Of the last job to have left since the previous read. */
  public Duration lastWait() {
    return lastWait;
  }

  public OptionalLong departed() {
    return watched ? OptionalLong.of(departed) : OptionalLong.empty();
  }
}
