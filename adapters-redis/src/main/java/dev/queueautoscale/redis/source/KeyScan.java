package dev.queueautoscale.redis.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import io.lettuce.core.KeyScanArgs;
import io.lettuce.core.KeyScanCursor;
import io.lettuce.core.ScanCursor;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Goes round and round the keyspace, a step at a time, and makes queue names of the keys. */
public final class KeyScan implements Finder {
  /** A few milliseconds of Redis's time. */
  private static final int KEYS_A_STEP = 5000;

  private final KeyScanArgs filter;
  private final Function<String, Optional<String>> queueOf;
  private ScanCursor cursor = ScanCursor.INITIAL;

  /** The {@code type} is empty for keys of any. */
  public KeyScan(String match, String type, Function<String, Optional<String>> queueOf) {
    KeyScanArgs matching = KeyScanArgs.Builder.matches(match).limit(KEYS_A_STEP);
    this.filter = type.isEmpty() ? matching : matching.type(type);
    this.queueOf = queueOf;
  }

  /** Text that matches only itself. */
  public static String literal(String text) {
    return text.replaceAll("[*?\\[\\]\\\\]", "\\\\$0");
  }

  /** What follows a prefix, if the key has it. */
  public static Optional<String> after(String prefix, String key) {
    return key.startsWith(prefix) ? Optional.of(key.substring(prefix.length())) : Optional.empty();
  }

  @Override
  public Set<String> step(RedisLink link) throws RedisFailure {
    ScanCursor from = cursor;
    // After a failure the cursor may belong to a node that is gone.
    cursor = ScanCursor.INITIAL;
    KeyScanCursor<byte[]> page = link.call(commands -> commands.scan(from, filter));
    cursor = page.isFinished() ? ScanCursor.INITIAL : page;
    return page.getKeys().stream()
        .map(key -> new String(key, UTF_8))
        .filter(key -> !key.startsWith("queue-autoscale:"))
        .flatMap(key -> queueOf.apply(key).stream())
        .collect(Collectors.toSet());
  }

  /** Whether the last step ended a round. */
  public boolean cameRound() {
    return !(cursor instanceof KeyScanCursor);
  }
}
