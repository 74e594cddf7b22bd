package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.formats.json.StoredJson;
import dev.queueautoscale.formats.json.UnreadableRecordException;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.Script;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** A cluster's controls: one record that never expires, changed by compare-and-set. */
public final class RedisControlStore implements ControlStore {
  private static final Script SWAP = new Script(RedisControlStore.class, "types.lua", "swap.lua");
  private static final Script SET_ASIDE =
      new Script(RedisControlStore.class, "types.lua", "set-aside.lua");
  private static final int MOST_TRIES = 100;

  private final AppSpace space;
  private final String key;
  private final EventSink events;

  public RedisControlStore(RedisEndpoint endpoint, String app, EventSink events) {
    this.events = events;
    space = new AppSpace(endpoint, app);
    key = space.key("controls");
  }

  @Override
  public Optional<Controls> read() {
    return parse(space.run(SWAP, List.of(key), List.of()).optionalText(1));
  }

  @Override
  public Controls update(BiFunction<Controls, Instant, Controls> change) {
    ScriptReply seen = space.run(SWAP, List.of(key), List.of());
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      Instant now = Instant.ofEpochMilli(seen.number(2));
      Controls next = change.apply(parse(seen.optionalText(1)).orElse(Controls.begunAt(now)), now);
      seen = space.run(SWAP, List.of(key), List.of(seen.bytes(1), StoredJson.write(next)));
      if (seen.number(0) == 1) {
        return next;
      }
    }
    throw new StoreException("the controls keep being changed by somebody else; try again");
  }

  /**
   * A damaged record never expires, so it is set aside. It may have held a pause, so that is told.
   */
  private Optional<Controls> parse(Optional<String> json) {
    try {
      return json.isEmpty()
          ? Optional.empty()
          : Optional.of(StoredJson.read(json.get(), Controls.class));
    } catch (UnreadableRecordException e) {
      if (e.laterRelease()) {
        throw new StoreException(key + " in Redis " + e.getMessage());
      }
      String aside = space.key("controls-damaged");
      if (space.run(SET_ASIDE, List.of(key, aside), List.of(json.orElseThrow())).number(0) == 1) {
        events.accept(new Event.ControlsSetAside(key, aside));
      }
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    space.close();
  }
}
