package dev.queueautoscale.redis.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import io.lettuce.core.KeyValue;
import java.util.List;
import java.util.Optional;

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
    return new ScriptReply(call(script.with(keys, arguments).whole()));
  }

  List<Optional<String>> get(List<String> keys) {
    if (keys.isEmpty()) {
      return List.of();
    }
    List<KeyValue<byte[], byte[]>> values = call(commands -> commands.mget(Script.bytes(keys)));
    return values.stream()
        .map(value -> value.optional().map(bytes -> new String(bytes, UTF_8)))
        .toList();
  }

  @Override
  public void close() {
    link.close();
  }
}
