package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.contract.ControlStoreContract;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;

class RedisControlStoreTest extends ControlStoreContract {
  private final SharedRedis server = SharedRedis.emptied();
  private final List<ControlStore> stores = new CopyOnWriteArrayList<>();

  @Override
  protected ControlStore store() {
    ControlStore store = new RedisControlStore(RedisUrl.parse(server.url()), "shop");
    stores.add(store);
    return store;
  }

  @AfterEach
  void close() {
    stores.forEach(ControlStore::close);
  }
}
