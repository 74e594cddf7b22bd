package dev.queueautoscale.redis.source;

import dev.queueautoscale.redis.connection.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts a driver's Lua together with the parts that all drivers share. */
public final class Scripts {
  private static final String SHARED = "/dev/queueautoscale/redis/source/";

  private Scripts() {}

  /** For resources that define {@code read_queue(keys, arguments)}. */
  public static Script perQueue(Class<?> owner, String... resources) {
    List<String> parts = new ArrayList<>(List.of(SHARED + "follow.lua"));
    parts.addAll(List.of(resources));
    parts.add(SHARED + "each.lua");
    return whole(owner, parts.toArray(String[]::new));
  }

  public static Script whole(Class<?> owner, String... resources) {
    return new Script(
        owner,
        Stream.concat(Stream.of(SHARED + "helpers.lua"), Stream.of(resources))
            .toArray(String[]::new));
  }
}
