package dev.queueautoscale.redis.coordination;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.contract.AlertLedgerContract;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RedisAlertLedgerTest extends AlertLedgerContract {
  private final SharedRedis redis = SharedRedis.emptied();
  private final AlertLedger ledger = new RedisAlertLedger(RedisUrl.parse(redis.url()), "shop");

  @Override
  protected AlertLedger ledger() {
    return ledger;
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  @Test
  void keysOfAnotherTypeAreReplaced() {
    redis.client().set("queue-autoscale:{shop}:alerts", "x");
    redis.client().set("queue-autoscale:{shop}:alert-cooldowns", "x");
    assertThat(ledger.raise(Set.of("late"), Duration.ofMinutes(1))).containsExactly("late");
  }
}
