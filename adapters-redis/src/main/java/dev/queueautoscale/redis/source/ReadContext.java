package dev.queueautoscale.redis.source;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * One read of one queue.
 *
 * @param now the steady time, for ages that come of watching
 * @param wallTime for ages that come of stamps
 */
public record ReadContext(String queue, QueueState state, Instant now, Instant wallTime) {
  /**
   * A script's arguments: {@code first}, then the two that the Lua function {@code follow} ends in.
   */
  public List<Object> withMarkers(Object... first) {
    return Stream.concat(Stream.of(first), state.list(0).markers().stream()).toList();
  }

  /** Takes in what {@code follow} returned for the queue's only list. */
  public ListFollower follow(ScriptReply reply) {
    return state.list(0).saw(reply, now);
  }

  /** Zero for a stamp from a clock that is ahead. */
  public Age since(double unixSeconds) {
    return Age.of(atLeastZero(Seconds.unix(wallTime) - unixSeconds));
  }

  public Duration until(double unixSeconds) {
    return atLeastZero(unixSeconds - Seconds.unix(wallTime));
  }

  public String wallSeconds() {
    return Seconds.unixText(wallTime);
  }

  private static Duration atLeastZero(double seconds) {
    return ofMillis(Math.round(1000 * Math.max(0, Math.min(1e9, seconds))));
  }
}
