package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.util.List;

/** One app's corner of a Redis. Its keys share a hash tag, and so a slot of Redis Cluster. */
final class AppSpace implements AutoCloseable {
  private final RedisLink link;
  private final String prefix;

  AppSpace(RedisEndpoint endpoint, String app) {
    link = new RedisLink(endpoint);
    prefix = "queue-autoscale:{" + app + "}:";
  }

  String key(String name) {
    return prefix + name;
  }

  synchronized <T> T call(RedisLink.Request<T> request) {
    try {
      return link.call(request);
    } catch (RedisFailure e) {
      throw new StoreException(String.valueOf(e.getMessage()));
    }
  }

  ScriptReply run(Script script, List<String> keys, List<?> arguments) {
    return new ScriptReply(call(script.with(keys, arguments)));
  }

  @Override
  public void close() {
    link.close();
  }
}
