package dev.queueautoscale.redis.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lettuce.core.ScriptOutputType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A Lua script that returns an array. It is always sent whole, since Redis forgets on restart. */
public final class Script {
  private final byte[] source;

  /** Joins resources that lie beside {@code owner}. */
  public Script(Class<?> owner, String... resources) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String resource : resources) {
      try (InputStream in = requireNonNull(owner.getResourceAsStream(resource), resource)) {
        in.transferTo(joined);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    source = joined.toByteArray();
  }

  /** Arguments are sent as they are if bytes, and else as their text. */
  public RedisLink.Request<List<Object>> with(List<String> keys, List<?> arguments) {
    return commands -> commands.eval(source, ScriptOutputType.MULTI, bytes(keys), bytes(arguments));
  }

  public static byte[][] bytes(List<?> values) {
    return values.stream()
        .map(value -> value instanceof byte[] raw ? raw : value.toString().getBytes(UTF_8))
        .toArray(byte[][]::new);
  }
}
