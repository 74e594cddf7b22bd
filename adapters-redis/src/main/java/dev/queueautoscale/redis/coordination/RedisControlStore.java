package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** A cluster's controls: one record that never expires, changed by compare-and-set. */
public final class RedisControlStore implements ControlStore {
  private static final Script SWAP = new Script(RedisControlStore.class, "swap.lua");
  private static final int MOST_TRIES = 100;

  private final AppSpace space;
  private final String key;

  public RedisControlStore(RedisEndpoint endpoint, String app) {
    space = new AppSpace(endpoint, app);
    key = space.key("controls");
  }

  @Override
  public Optional<Controls> read() {
    return parse(space.get(List.of(key)).get(0));
  }

  @Override
  public Controls update(BiFunction<Controls, Instant, Controls> change) {
    ScriptReply seen = space.run(SWAP, List.of(key), List.of());
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      Controls next =
          change.apply(
              parse(seen.optionalText(1)).orElse(Controls.NONE),
              Instant.ofEpochMilli(seen.number(2)));
      seen = space.run(SWAP, List.of(key), List.of(seen.bytes(1), StoredJson.write(next)));
      if (seen.number(0) == 1) {
        return next;
      }
    }
    throw new StoreException("the controls keep being changed by somebody else; try again");
  }

  private static Optional<Controls> parse(Optional<String> json) {
    return json.map(text -> Records.read(text, Controls.class));
  }

  @Override
  public void close() {
    space.close();
  }
}
