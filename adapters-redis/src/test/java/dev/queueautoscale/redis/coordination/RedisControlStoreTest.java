package dev.queueautoscale.redis.coordination;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.ControlStoreContract;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.testing.EventLog;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RedisControlStoreTest extends ControlStoreContract {
  private final SharedRedis server = SharedRedis.emptied();
  private final List<ControlStore> stores = new CopyOnWriteArrayList<>();
  private final EventLog events = new EventLog();

  @Override
  protected ControlStore store() {
    ControlStore store = new RedisControlStore(RedisUrl.parse(server.url()), "shop", events);
    stores.add(store);
    return store;
  }

  @AfterEach
  void close() {
    stores.forEach(ControlStore::close);
  }

  @Test
  void aDamagedRecordIsSetAsideAndNamedAndOrdersWorkAgain() {
    server.client().set("queue-autoscale:{shop}:controls", "{\"format\":1,\"all_pau");
    assertThat(store().update((controls, now) -> controls.pausing("a")).paused("a")).isTrue();
    assertThat(events.of(Event.ControlsSetAside.class))
        .singleElement()
        .satisfies(event -> assertThat(server.client().get(event.movedTo())).endsWith("all_pau"));
  }

  @Test
  void anEmptyRecordOrAKeyOfAnotherTypeIsSetAsideToo() {
    server.client().set("queue-autoscale:{shop}:controls", "");
    assertThat(store().read()).isEmpty();
    server.client().rpush("queue-autoscale:{shop}:controls", "x");
    assertThat(store().update((controls, now) -> controls.pausing("a")).paused("a")).isTrue();
    assertThat(events.of(Event.ControlsSetAside.class)).hasSize(2);
  }
}
