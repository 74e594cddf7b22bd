package dev.queueautoscale.redis.coordination;

import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.contract.AlertLedgerContract;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.testing.SharedRedis;
import org.junit.jupiter.api.AfterEach;

class RedisAlertLedgerTest extends AlertLedgerContract {
  private final AlertLedger ledger =
      new RedisAlertLedger(RedisUrl.parse(SharedRedis.emptied().url()), "shop");

  @Override
  protected AlertLedger ledger() {
    return ledger;
  }

  @AfterEach
  void close() {
    ledger.close();
  }
}
