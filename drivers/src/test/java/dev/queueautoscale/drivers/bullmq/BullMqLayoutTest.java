package dev.queueautoscale.drivers.bullmq;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BullMqLayoutTest extends LayoutContract {
  @Override
  protected QueueLayout layout() {
    return new BullMqLayout("bull");
  }

  private String job(String queue, long secondsAgo, String options) {
    redis.hset(
        "bull:" + queue + ":" + ++ids,
        Map.of("timestamp", String.valueOf(1000 * in(-secondsAgo)), "opts", options));
    return String.valueOf(ids);
  }

  @Override
  protected void push(String queue, int jobs) {
    IntStream.range(0, jobs)
        .forEach(i -> redis.lpush("bull:" + queue + ":wait", job(queue, 0, "{}")));
  }

  @Override
  protected void take(String queue, int jobs) {
    redis.rpop("bull:" + queue + ":wait", jobs);
  }

  @Test
  void prioritizedJobsCountAndTheOldestMayHaveTheLowestPriority() {
    redis.zadd("bull:q:prioritized", 1 * Math.pow(2, 32) + 2, job("q", 3, "{}"));
    redis.zadd("bull:q:prioritized", 2_000_000 * Math.pow(2, 32) + 1, job("q", 40, "{}"));
    assertThat(read("q").backlog()).isEqualTo(2);
    assertThat(age("q")).isEqualTo(ofSeconds(40));
  }

  @Test
  void delayedJobsCountFromWhenTheyFellDue() {
    redis.zadd("bull:q:delayed", in(-10) * 1000.0 * 4096 + 5, "due");
    redis.zadd("bull:q:delayed", in(86_400) * 1000.0 * 4096, "tomorrow");
    redis.lpush("bull:q:wait", job("q", 3605, "{\"delay\":3600000}"));
    assertThat(read("q").backlog()).isEqualTo(2);
    assertThat(age("q")).isEqualTo(ofSeconds(10));
    assertThat(read("q").hints().wakeIn()).contains(ofDays(1));
  }

  @Test
  void aRetryIsNotAsOldAsItsStampAndAMarkerIsNoJob() {
    redis.lpush("bull:q:wait", job("q", 3600, "broken"), "0:0");
    redis.hset("bull:q:" + ids, "atm", "1");
    assertThat(read("q").backlog()).isOne();
    assertThat(age("q")).isZero();
  }

  @Test
  void anActiveJobWithoutItsLockNeedsAWorker() {
    redis.lpush("bull:q:active", "running", "abandoned");
    redis.set("bull:q:running:lock", "token");
    assertThat(List.of(read("q").backlog(), read("q").inFlight().orElseThrow())).containsOnly(1L);
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
    assertThat(watch("q", 40).oldestAge()).contains(Age.of(ofSeconds(40)));
    redis.hset("bull:q:meta", "concurrency", "2");
    assertThat(read("q").hints().throttled()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"wait", "paused"})
  void aPausedQueueSaysSoInEveryVersion(String list) {
    push("q", 5);
    redis.rename("bull:q:wait", "bull:q:" + list);
    redis.hset("bull:q:meta", "paused", "1");
    assertThat(read("q").paused()).isTrue();
    assertThat(read("q").backlog()).isEqualTo(5);
  }

  @Test
  void aJobThatWasPromotedEarlyIsAgedFromThen() {
    read("q");
    redis.lpush("bull:q:wait", job("q", 0, "{\"delay\":3600000}"));
    redis.zadd("bull:p:prioritized", 1 * Math.pow(2, 32), job("p", 0, "{\"delay\":3600000}"));
    read("p");
    watch("q", 7);
    assertThat(List.of(age("q"), age("p"))).containsOnly(ofSeconds(7));
  }

  @Test
  void eventsTellOfJobsDoneAndOfEveryFailedAttempt() {
    redis.xadd("bull:q:events", "event", "failed", "jobId", "old");
    read("q");
    redis.hset("bull:q:retried", "atm", "2");
    redis.xadd("bull:q:events", "event", "completed", "jobId", "a");
    redis.xadd("bull:q:events", "event", "failed", "jobId", "removed");
    redis.xadd("bull:q:events", "event", "delayed", "jobId", "new");
    redis.xadd("bull:q:events", "event", "delayed", "jobId", "retried");
    redis.xadd("bull:q:events", "event", "waiting", "jobId", "retried", "prev", "delayed");
    redis.xadd("bull:q:events", "event", "waiting", "jobId", "retried", "prev", "active");
    assertThat(failed("q")).isEqualTo(3);
    assertThat(read("q").counters().completed()).hasValue(1);
  }
}
