package dev.queueautoscale.redis.testing;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;

/** The tests' own client, standing in for users' producers and workers. */
public final class Resp {
  private static final RedisClient CLIENT = RedisClient.create();

  static {
    CLIENT.setOptions(ClientOptions.builder().autoReconnect(false).build());
  }

  private Resp() {}

  public static RedisCommands<String, String> connect(String host, int port) {
    return CLIENT.connect(RedisURI.create(host, port)).sync();
  }
}
