package dev.queueautoscale.redis.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds queues through a framework's own set of them, which is quick however many keys there are.
 */
public final class RegistryScan implements QueueLayout.Finder {
  private static final Script STEP = Scripts.whole(RegistryScan.class, "registry.lua");

  private final String set;
  private final String memberPrefix;
  private final List<String> keyPrefixes;
  private String cursor = "0";

  /** A queue has jobs if its name exists after any of the {@code keyPrefixes}. */
  public RegistryScan(String set, String memberPrefix, List<String> keyPrefixes) {
    this.set = set;
    this.memberPrefix = memberPrefix;
    this.keyPrefixes = keyPrefixes;
  }

  @Override
  public Set<String> step(RedisLink link) throws RedisFailure {
    List<Object> arguments = new ArrayList<>(List.of(cursor, memberPrefix.getBytes(UTF_8).length));
    arguments.addAll(keyPrefixes);
    ScriptReply page = link.run(STEP.with(List.of(set), arguments));
    cursor = page.text(0);
    return Set.copyOf(page.array(1).texts());
  }

  @Override
  public boolean cameRound() {
    return cursor.equals("0");
  }
}
