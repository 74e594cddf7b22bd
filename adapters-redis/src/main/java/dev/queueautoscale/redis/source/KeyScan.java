package dev.queueautoscale.redis.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import io.lettuce.core.KeyScanArgs;
import io.lettuce.core.KeyScanCursor;
import io.lettuce.core.ScanCursor;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Goes round and round the keyspace, a step at a time, and makes queue names of the keys. */
public final class KeyScan implements QueueLayout.Finder {
  public static final Pattern WHOLE_KEY = Pattern.compile("(?s)(.*)");

  /** A few milliseconds of Redis's time. */
  private static final int KEYS_A_STEP = 5000;

  private final KeyScanArgs filter;
  private final Pattern queueKey;
  private ScanCursor cursor = ScanCursor.INITIAL;

  /**
   * The {@code type} is empty for keys of any. The first group of {@code queueKey} is the queue.
   */
  public KeyScan(String match, String type, Pattern queueKey) {
    KeyScanArgs matching = KeyScanArgs.Builder.matches(match).limit(KEYS_A_STEP);
    this.filter = type.isEmpty() ? matching : matching.type(type);
    this.queueKey = queueKey;
  }

  /** Text that matches only itself. */
  public static String literal(String text) {
    return text.replaceAll("[*?\\[\\]\\\\]", "\\\\$0");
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
        .map(queueKey::matcher)
        .filter(Matcher::matches)
        .map(key -> key.group(1))
        .collect(Collectors.toSet());
  }

  @Override
  public boolean cameRound() {
    return !(cursor instanceof KeyScanCursor);
  }
}
