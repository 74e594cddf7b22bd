package dev.queueautoscale.redis.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.formats.text.Resource;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.codec.Base16;
import java.util.List;
import java.util.stream.Stream;

/** A Lua script that returns an array. */
public final class Script {
  private final byte[] source;
  private final String sha;

  /** One use of a script. Arguments are sent as they are if bytes, and else as their text. */
  public record Call(Script script, List<String> keys, List<?> arguments) {
    /** With the source, which needs no second try after Redis has restarted. */
    public RedisLink.Request<List<Object>> whole() {
      return commands ->
          commands.eval(script.source, ScriptOutputType.MULTI, bytes(keys), bytes(arguments));
    }

    RedisLink.Request<List<Object>> byName() {
      return commands ->
          commands.evalsha(script.sha, ScriptOutputType.MULTI, bytes(keys), bytes(arguments));
    }
  }

  /** Joins resources that lie beside {@code owner}. */
  public Script(Class<?> owner, String... resources) {
    source =
        Stream.of(resources)
            .map(name -> Resource.text(owner, name))
            .collect(joining())
            .getBytes(UTF_8);
    sha = Base16.digest(source);
  }

  public Call with(List<String> keys, List<?> arguments) {
    return new Call(this, keys, arguments);
  }

  public static byte[][] bytes(List<?> values) {
    return values.stream()
        .map(value -> value instanceof byte[] raw ? raw : value.toString().getBytes(UTF_8))
        .toArray(byte[][]::new);
  }
}
