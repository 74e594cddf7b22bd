package dev.queueautoscale.drivers.laravel.redis;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaravelLayoutTest extends LayoutContract {
  private static final String KEY = "shop-database-queues:";

  @Override
  protected QueueLayout layout() {
    return new LaravelLayout(
        List.of("shop_database_", "shop-database-"),
        new PauseKeys(List.of("shop-database-shop-cache-"), List.of("redis"), true),
        false);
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
    LaravelLayout clustered = new LaravelLayout(List.of("a_", "b-"), PauseKeys.NONE, true);
    assertThat(clustered.keys("q"))
        .contains("a_queues:{q}:delayed")
        .extracting(SlotHash::getSlot)
        .containsOnly(SlotHash.getSlot("q"));
  }

  private static String job(int id, int attempts) {
    return "{\"uuid\":\"%s\",\"data\":{\"command\":\"%s\"},\"attempts\":%s}"
        .formatted(id, "x".repeat(id == 0 ? 100_000 : 10), attempts);
  }

  @Test
  void aLapsedJobIsRunningIfAWorkerShowsNoOther() {
    redis.zadd(KEY + "q:reserved", in(-17), job(1, 1));
    assertThat(seen("q").given(1).reading())
        .extracting(QueueReading::backlog, QueueReading::inFlight)
        .containsExactly(0L, OptionalLong.of(1));
    redis.zadd(KEY + "q:reserved", in(5), job(2, 1));
    assertThat(seen("q").given(1).reading().backlog()).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aJobThatIsRetriedByHandIsAgedFromItsArrival(boolean discovered) {
    if (discovered) {
      source().discover(List.of("*"), clock.now());
    } else {
      read("q");
    }
    clock.sleep(ofSeconds(1));
    redis.rpush(KEY + "q", "{\"createdAt\":%s,\"attempts\":0}".formatted(in(-86_400)));
    source().discover(List.of("*"), clock.now());
    assertThat(watch("q", 2).oldestAge().orElseThrow().duration()).isEqualTo(ofSeconds(2));
  }

  @Test
  void aJobThatWasOverdueAmongTheDelayedKeepsItsAge() {
    String job = "{\"createdAt\":%s,\"delay\":60,\"attempts\":0}".formatted(in(-60));
    redis.zadd(KEY + "q:delayed", in(0), job);
    watch("q", 30);
    redis.del(KEY + "q:delayed");
    redis.rpush(KEY + "q", job);
    assertThat(age("q")).isEqualTo(ofSeconds(30));
  }

  @Test
  void aReleasedJobCountsOnceForEachAttemptWhereverItIsSeen() {
    redis.zadd(KEY + "q:delayed", in(5), job(9, 3));
    assertThat(failed("q")).as("before we watched").isZero();
    redis.zadd(KEY + "q:delayed", in(5), job(0, 1));
    assertThat(failed("q")).isOne();
    redis.del(KEY + "q:delayed");
    redis.rpush(KEY + "q", job(0, 1));
    assertThat(failed("q")).isOne();
    take("q", 1);
    redis.zadd(KEY + "q:reserved", in(90), job(0, 41));
    assertThat(failed("q")).isEqualTo(40);
  }

  @Test
  void moreReleasesThanAreSampledAreEstimated() {
    read("q");
    IntStream.range(1, 201).forEach(id -> redis.zadd(KEY + "q:delayed", in(5), job(id, 1)));
    assertThat(failed("q")).isEqualTo(200);
    redis.del(KEY + "q:delayed");
    IntStream.range(1, 201).forEach(id -> redis.rpush(KEY + "q", job(id, 1)));
    assertThat(failed("q")).isBetween(200L, 220L);
  }

  @Test
  void maintenanceModeInTheCacheIsAPauseWithItsCause() {
    redis.set("shop-database-shop-cache-illuminate:foundation:down", "a:0:{}");
    assertThat(read("q").paused()).isTrue();
    assertThat(seen("q").notices()).singleElement().asString().contains("maintenance mode");
  }
}
