package dev.queueautoscale.redis.source;

import dev.queueautoscale.redis.connection.ScriptReply;

/** What the Lua function {@code split} says of a sorted set. A score is 0 where there is none. */
public record Split(long due, double firstDue, long later, double firstLater) {
  public static Split of(ScriptReply reply) {
    return reply.isEmpty()
        ? new Split(0, 0, 0, 0)
        : new Split(reply.number(0), reply.decimal(1), reply.number(2), reply.decimal(3));
  }
}
