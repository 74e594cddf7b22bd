package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The ledger that a cluster's managers share. */
public final class RedisAlertLedger implements AlertLedger {
  private static final Script LEDGER =
      new Script(RedisAlertLedger.class, "types.lua", "alerts.lua");

  private final AppSpace space;

  public RedisAlertLedger(RedisEndpoint endpoint, String app) {
    space = new AppSpace(endpoint, app);
  }

  @Override
  public Set<String> open() {
    return run("open", Duration.ZERO, Set.of());
  }

  @Override
  public Set<String> raise(Set<String> troubles, Duration cooldown) {
    return run("raise", cooldown, troubles);
  }

  @Override
  public Set<String> clear(Set<String> troubles) {
    return run("clear", Duration.ZERO, troubles);
  }

  private Set<String> run(String action, Duration cooldown, Set<String> troubles) {
    List<Object> arguments = new ArrayList<>(List.of(action, cooldown.toMillis()));
    arguments.addAll(troubles);
    List<String> keys = List.of(space.key("alerts"), space.key("alert-cooldowns"));
    return Set.copyOf(space.run(LEDGER, keys, arguments).texts());
  }

  @Override
  public void close() {
    space.close();
  }
}
