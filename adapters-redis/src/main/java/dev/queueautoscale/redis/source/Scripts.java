package dev.queueautoscale.redis.source;

import dev.queueautoscale.redis.connection.Script;

/** Puts a driver's Lua together with the parts that all drivers share. */
public final class Scripts {
  private static final String SHARED = "/dev/queueautoscale/redis/source/";

  private Scripts() {}

  /** For a resource that defines {@code read_queue(keys, arguments)}. */
  public static Script perQueue(Class<?> owner, String resource) {
    return new Script(
        owner, SHARED + "helpers.lua", SHARED + "follow.lua", resource, SHARED + "each.lua");
  }

  public static Script whole(Class<?> owner, String resource) {
    return new Script(owner, SHARED + "helpers.lua", resource);
  }
}
