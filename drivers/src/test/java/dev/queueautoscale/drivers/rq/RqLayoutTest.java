package dev.queueautoscale.drivers.rq;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RqLayoutTest extends LayoutContract {
  @Override
  protected QueueLayout layout() {
    return new RqLayout();
  }

  @Override
  protected void push(String queue, int jobs) {
    redis.sadd("rq:queues", "rq:queue:" + queue);
    for (int i = 0; i < jobs; i++) {
      redis.hset("rq:job:" + ++ids, "enqueued_at", clock.now().toString().replace("Z", ".000000Z"));
      redis.rpush("rq:queue:" + queue, String.valueOf(ids));
    }
  }

  @Override
  protected void take(String queue, int jobs) {
    redis.lpop("rq:queue:" + queue, jobs);
  }

  private void worker(int pid, String state) {
    redis.sadd("rq:workers:q", "rq:worker:" + pid);
    redis.hset(
        "rq:worker:" + pid,
        Map.of(
            "hostname",
            "web1",
            "pid",
            String.valueOf(pid),
            "state",
            state,
            "birth",
            "2027-01-15T07:59:50.000000Z"));
  }

  @Test
  void countsEachRegistryForWhatItIs() {
    read("q");
    redis.zadd("rq:scheduled:q", in(-10), "due");
    redis.zadd("rq:scheduled:q", in(86_400), "tomorrow");
    redis.zadd("rq:wip:q", Double.POSITIVE_INFINITY, "running:1");
    redis.zadd("rq:wip:q", in(-5), "stale");
    redis.zadd("rq:failed:q", in(9), "failed");
    QueueReading reading = read("q");
    assertThat(
            List.of(
                reading.backlog(),
                reading.inFlight().orElseThrow(),
                reading.counters().failed().orElseThrow(),
                reading.hints().delayed()))
        .containsOnly(1L);
    assertThat(age("q")).isEqualTo(ofSeconds(10));
    redis.set("rq:suspended", "1");
    assertThat(read("q").paused()).isTrue();
  }

  @Test
  void anIdWithoutItsJobStillCounts() {
    redis.rpush("rq:queue:q", "gone");
    assertThat(watch("q", 3).backlog()).isOne();
    assertThat(age("q")).isEqualTo(ofSeconds(3));
  }

  @Test
  void findsTheSchedulerInEveryVersionAndAsksForOneWhereItIsMissed() {
    worker(7, "idle");
    worker(8, "busy");
    redis.set("rq:scheduler-lock:q", "7");
    assertThat(workerStatuses("q"))
        .extracting(WorkerStatus::pid, WorkerStatus::busy, WorkerStatus::role)
        .containsOnly(
            tuple(7L, false, WorkerStatus.Role.SCHEDULER),
            tuple(8L, true, WorkerStatus.Role.UNKNOWN));
    redis.set("rq:scheduler-lock:q", "a1b2");
    redis.hset("rq:scheduler:a1b2", Map.of("hostname", "web1", "pid", "9"));
    assertThat(workerStatuses("q"))
        .filteredOn(each -> each.role() == WorkerStatus.Role.SCHEDULER)
        .extracting(WorkerStatus::pid)
        .containsOnly(9L);
    redis.del("rq:scheduler-lock:q");
    assertThat(workerStatuses("q")).allMatch(each -> each.role() == WorkerStatus.Role.UNKNOWN);
    redis.zadd("rq:scheduled:q", in(20), "soon");
    assertThat(workerStatuses("q"))
        .allMatch(each -> each.role() == WorkerStatus.Role.TO_BE_REPLACED);
  }

  @Test
  void aJobThatIsTakenButNotStartedIsInFlight() {
    redis.rpush("rq:queue:q:intermediate", "a");
    assertThat(read("q").inFlight()).hasValue(1);
  }

  @Test
  void aQueuesOwnWorkersCountItsJobsAndRetriedFailures() {
    read("q");
    worker(7, "idle");
    redis.hset(
        "rq:worker:7", Map.of("queues", "q", "successful_job_count", "4", "failed_job_count", "3"));
    assertThat(failed("q")).isEqualTo(3);
    assertThat(read("q").counters().completed()).hasValue(4);
    redis.hset("rq:worker:7", "queues", "q,other");
    assertThat(read("q").counters().completed()).isEmpty();
  }

  @Test
  void aFailureThatIsReadBetweenItsTwoTracesCountsOnce() {
    worker(7, "busy");
    redis.hset("rq:worker:7", "queues", "q");
    read("q");
    redis.zadd("rq:failed:q", in(9), "failed");
    assertThat(failed("q")).isOne();
    assertThat(failed("q")).isOne();
    redis.hset("rq:worker:7", "failed_job_count", "1");
    assertThat(failed("q")).isOne();
    redis.hset("rq:worker:7", "failed_job_count", "2");
    assertThat(failed("q")).isEqualTo(2);
  }

  @Test
  void aDeadWorkersFailureHidesNoLaterOne() {
    worker(7, "idle");
    redis.hset("rq:worker:7", "queues", "q");
    read("q");
    redis.zadd("rq:failed:q", in(9), "abandoned");
    assertThat(failed("q")).isOne();
    redis.hset("rq:worker:7", "failed_job_count", "1");
    assertThat(failed("q")).isEqualTo(2);
  }
}
