package dev.queueautoscale.drivers.laravel.redis;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaravelLayoutTest extends LayoutContract {
  private static final String KEY = "shop-database-queues:";

  @Override
  protected QueueLayout layout() {
    return new LaravelLayout(
        List.of("shop_database_", "shop-database-"), List.of("shop-cache-"), false);
  }

  @Override
  protected void push(String queue, int jobs) {
    IntStream.range(0, jobs)
        .forEach(i -> redis.rpush(KEY + queue, "{\"uuid\":\"" + ids++ + "\",\"attempts\":0}"));
  }

  @Override
  protected void take(String queue, int jobs) {
    redis.lpop(KEY + queue, jobs);
  }

  @Test
  void overdueAndAbandonedJobsCountButFutureAndRunningOnesDoNot() {
    redis.zadd(KEY + "q:delayed", in(-10), "due");
    redis.zadd(KEY + "q:delayed", in(86_400), "tomorrow");
    assertThat(read("q").backlog()).isOne();
    assertThat(age("q")).isEqualTo(ofSeconds(10));
    assertThat(read("q").hints().wakeIn()).contains(ofDays(1));
    redis.zadd(KEY + "q:reserved", in(-20), "abandoned");
    redis.zadd(KEY + "q:reserved", in(60), "running");
    assertThat(read("q").backlog()).isEqualTo(2);
    assertThat(age("q")).isEqualTo(ofSeconds(20));
    assertThat(read("q").inFlight()).hasValue(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"createdAt\":1799996390,\"delay\":3600,\"attempts\":0} | 10",
        "{\"createdAt\":1799999990,\"delay\":null,\"attempts\":0} | 10",
        "{\"createdAt\":1799996390,\"delay\":null,\"attempts\":1} | 0",
        "{\"pushedAt\":\"1799999990.0000\",\"data\":{\"command\":\"s:5:\\\"delay\\\";N;\"}} | 10",
        "{\"pushedAt\":\"1799996390.0000\",\"data\":{\"command\":\"s:5:\\\"delay\\\";i:3600;\"}} | 0",
        "not json | 0"
      })
  void agesAJobFromWhenItFellDue(String payload, int seconds) {
    redis.rpush(KEY + "q", payload);
    assertThat(age("q")).isEqualTo(ofSeconds(seconds));
    assertThat(read("q").backlog()).isOne();
  }

  @Test
  void seesAPauseInTheCacheDatabase() {
    push("q", 1000);
    redis.set("shop-database-shop-cache-illuminate:queue:paused:redis:q", "b:1;");
    redis.move("shop-database-shop-cache-illuminate:queue:paused:redis:q", 1);
    assertThat(read("q").paused()).isTrue();
    assertThat(read("q").backlog()).isEqualTo(1000);
    assertThat(read("other").paused()).isFalse();
  }

  @Test
  void onAClusterAQueuesKeysShareASlot() {
    LaravelLayout clustered = new LaravelLayout(List.of("a_", "b-"), List.of(), true);
    assertThat(clustered.keys("q"))
        .contains("a_queues:{q}:delayed")
        .extracting(SlotHash::getSlot)
        .containsOnly(SlotHash.getSlot("q"));
  }
}
