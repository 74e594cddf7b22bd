package dev.queueautoscale.drivers.sidekiq;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SidekiqLayoutTest extends LayoutContract {
  @Override
  protected QueueLayout layout() {
    return new SidekiqLayout("", false);
  }

  @Override
  protected void push(String queue, int jobs) {
    redis.sadd("queues", queue);
    IntStream.range(0, jobs)
        .forEach(
            i ->
                redis.lpush(
                    "queue:" + queue,
                    "{\"jid\":\"" + ids++ + "\",\"enqueued_at\":" + in(0) + ".0}"));
  }

  @Override
  protected void take(String queue, int jobs) {
    redis.rpop("queue:" + queue, jobs);
  }

  @ParameterizedTest
  @CsvSource({"1799999990.0, 10", "1799999990000, 10", "1800000005.0, 0", "'\"soon\"', 0"})
  void readsStampsOfEveryVersion(String stamp, int seconds) {
    redis.lpush("queue:q", "{\"enqueued_at\":" + stamp + "}");
    assertThat(age("q")).isEqualTo(ofSeconds(seconds));
  }

  @Test
  void overdueScheduledAndRetriedJobsCountForTheirOwnQueue() {
    redis.zadd("schedule", in(-10), "{\"args\":[{\"queue\":\"other\"}],\"queue\":\"q\"}");
    redis.zadd("schedule", in(-99), "broken");
    redis.zadd("schedule", in(86_400), "{\"queue\":\"q\"}");
    redis.zadd("retry", in(100), "{\"queue\":\"other\"}");
    assertThat(read("q").backlog()).isOne();
    assertThat(age("q")).isEqualTo(ofSeconds(10));
    assertThat(read("q").takeable().backlog()).isZero();
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
    assertThat(read("other").backlog()).isZero();
    assertThat(read("other").hints().wakeIn())
        .as("a new process first polls after 15 s")
        .contains(ofSeconds(85));
    assertThat(source().discover(List.of("*"), clock.now()).queues()).containsOnly("q", "other");
  }

  @ParameterizedTest
  @ValueSource(strings = {":work", ":workers"})
  void heartbeatsTellOfWorkersAndRunningJobs(String hash) {
    redis.sadd("processes", "web1:7:abc", "expired:1:x");
    redis.hset(
        "web1:7:abc",
        Map.of(
            "busy",
            "1",
            "info",
            "{\"hostname\":\"web1\",\"pid\":7,\"started_at\":1799999990.5,\"queues\":[\"q\"]}"));
    redis.hset("web1:7:abc" + hash, "t1", "{\"queue\":\"q\",\"payload\":\"{}\"}");
    assertThat(workerStatuses("q"))
        .containsExactly(
            new WorkerStatus(
                "web1",
                7,
                Optional.of(clock.now().minusMillis(9500)),
                true,
                WorkerStatus.Role.UNKNOWN));
    assertThat(read("q").inFlight()).hasValue(1);
  }

  @Test
  void aDueJobHiddenBehindOtherQueuesStillGetsAWorker() {
    IntStream.range(0, 1100)
        .forEach(i -> redis.zadd("retry", in(-99), "{\"queue\":\"retired\",\"jid\":" + i + "}"));
    redis.zadd("retry", in(-1), "{\"queue\":\"q\"}");
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cron_jobs", "cron_jobs:default", "sidekiq-scheduler:next_times"})
  void periodicJobsKeepOneWorkerForAllQueues(String key) {
    assertThat(read("q").hints().wakeIn()).isEmpty();
    redis.sadd(key, "nightly");
    assertThat(source().discover(List.of("*"), clock.now().plusSeconds(1)).queues())
        .contains("default");
    assertThat(woken()).containsExactly("a");
    clock.sleep(ofMinutes(3));
    assertThat(woken()).as("a's workers never came up").containsExactly("b");
  }

  private List<String> woken() {
    Map<String, ReadResult> results = source().read(List.of("a", "b"), clock.now());
    return results.keySet().stream()
        .filter(
            queue -> ((ReadResult.Seen) results.get(queue)).reading().hints().wakeIn().isPresent())
        .toList();
  }

  private String failure(String queue, int id, int retries) {
    return "{\"queue\":\"%s\",\"args\":[],\"jid\":\"%s\",\"failed_at\":%s,\"retry_count\":%s}"
        .formatted(queue, id, in(0) * 1000, retries);
  }

  @Test
  void retriedAndDeadJobsAreFailuresOfTheirQueue() {
    redis.zadd("dead", in(-5), failure("q", 0, 25));
    assertThat(failed("q")).isZero();
    redis.zadd("retry", in(20), failure("q", 1, 0));
    redis.zadd("retry", in(20), failure("other", 2, 0));
    redis.zadd("dead", in(0), failure("q", 3, 25));
    assertThat(List.of(failed("q"), failed("q"), failed("other"))).containsExactly(2L, 2L, 1L);
    redis.zadd("retry", in(40), failure("q", 1, 1));
    assertThat(failed("q")).isEqualTo(3);
    IntStream.range(10, 1010).forEach(id -> redis.zadd("retry", in(30), failure("q", id, 0)));
    assertThat(watch("q", 1).counters().failed().orElseThrow()).isBetween(990L, 1210L);
  }

  @Test
  void aFailureThatIsNotRetriedCountsWhereOnlyOneQueueIsServed() {
    redis.sadd("processes", "web1:7:abc");
    redis.hset("web1:7:abc", "info", "{\"pid\":7,\"queues\":[\"q\"]}");
    read("q");
    redis.zadd("retry", in(20), failure("q", 1, 0));
    assertThat(failed("q")).isOne();
    redis.set("stat:failed", "5");
    assertThat(failed("q")).isEqualTo(5);
  }

  @Test
  void aHugeJobIsReadByItsEnds() {
    String args =
        "[{\"queue\":\"other\",\"enqueued_at\":1,\"text\":\"" + "x".repeat(1_000_000) + "\"}]";
    redis.lpush(
        "queue:q", "{\"queue\":\"q\",\"args\":" + args + ",\"enqueued_at\":" + in(-30) + "}");
    redis.zadd("schedule", in(-10), "{\"args\":" + args + ",\"queue\":\"q\"}");
    assertThat(read("q").backlog()).isEqualTo(2);
    assertThat(age("q")).isEqualTo(ofSeconds(30));
  }
}
