package dev.queueautoscale.drivers.celery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.protocol.CommandType;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CeleryLayoutTest extends LayoutContract {
  private boolean acksLate;

  @Override
  protected QueueLayout layout() {
    return new CeleryLayout("", CeleryDriver.USUAL_SEPARATOR, CeleryDriver.USUAL_STEPS, acksLate);
  }

  private String message(Integer dueIn) {
    String eta =
        dueIn == null
            ? "null"
            : "\"" + clock.now().plusSeconds(dueIn).toString().replace("Z", "+00:00") + "\"";
    return "{\"headers\": {\"task\": \"shop.work\", \"id\": \""
        + ++ids
        + "\", \"argsrepr\": \"{\\\"eta\\\": \\\"2099-01-01T00:00:00Z\\\"}\", \"eta\": "
        + eta
        + "}, \"properties\": {\"delivery_tag\": \"t\"}}";
  }

  private void hold(Integer dueIn, long fetchedAgo) {
    redis.hset("unacked", "tag" + (ids + 1), "[" + message(dueIn) + ", \"\", \"q\"]");
    redis.zadd("unacked_index", in(-fetchedAgo), "tag" + ids);
  }

  @Override
  protected void push(String queue, int jobs) {
    IntStream.range(0, jobs).forEach(i -> redis.lpush(queue, message(null)));
  }

  @Override
  protected void take(String queue, int jobs) {
    redis.rpop(queue, jobs);
  }

  @Test
  void tasksInThePriorityListsCount() {
    push("q" + CeleryDriver.USUAL_SEPARATOR + "9", 300);
    redis.lpush("other-apps-list", "x");
    assertThat(read("q").backlog()).isEqualTo(300);
    assertThat(source().discover(List.of("*"), clock.now()).queues()).containsOnly("q");
  }

  @Test
  void tasksInTheListCountOnlyOnceDue() {
    redis.lpush("q", message(86_400), message(-10), message(600));
    assertThat(read("q").backlog()).isOne();
    assertThat(age("q")).isEqualTo(ofSeconds(10));
    assertThat(read("q").hints().wakeIn()).contains(ofSeconds(600));
  }

  @Test
  void aBatchOfFutureTasksGetsNoWorkerEarlyThatWouldHoardIt() {
    IntStream.range(0, 12).forEach(i -> redis.lpush("q", message(3)));
    assertThat(read("q").hints().wakeIn()).isEmpty();
    assertThat(watch("q", 3).takeable().backlog()).isEqualTo(12);
  }

  @Test
  void oneDueTaskAheadOfManyFutureOnesIsNoFlood() {
    push("q", 1);
    IntStream.range(0, 600).forEach(i -> redis.lpush("q", message(86_400)));
    assertThat(read("q").backlog()).isBetween(1L, 10L);
  }

  @Test
  void prefetchedTasksAreWaitingWithTheTimeThatTheySpentInTheList() {
    watch("q", 1);
    push("q", 4);
    watch("q", 5);
    take("q", 4);
    IntStream.range(0, 4).forEach(i -> hold(null, 0));
    QueueReading reading = watch("q", 2);
    assertThat(reading.backlog()).isEqualTo(4);
    assertThat(reading.oldestAge()).contains(Age.of(ofSeconds(7)));
    assertThat(reading.hints().throttled()).isTrue();
  }

  @Test
  void aTaskDepartsWhenItStartsAndNotWhenItIsPrefetchedOrPutBack() {
    watch("q", 1);
    push("q", 10);
    watch("q", 1);
    take("q", 5);
    IntStream.range(0, 4).forEach(i -> hold(null, 0));
    push("q", 1);
    assertThat(watch("q", 1).counters().departed()).hasValue(1);

    redis.hdel("unacked", "tag11");
    redis.zrem("unacked_index", "tag11");
    assertThat(watch("q", 1).counters().departed()).hasValue(2);

    redis.del("unacked", "unacked_index");
    push("q", 3);
    assertThat(watch("q", 1).counters().departed()).hasValue(2);
  }

  @Test
  void withLateAcknowledgementHeldTasksAreRunning() {
    acksLate = true;
    hold(null, 500);
    assertThat(read("q").backlog()).isZero();
    assertThat(read("q").hasJobs()).isTrue();
  }

  @Test
  void theWorkerThatHoldsATaskDueSoonIsKept() {
    hold(60, 5);
    assertThat(read("q").backlog()).isZero();
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
  }

  @Test
  void moreFutureTasksThanCanBeInspectedGetOneWorkerThatThenStays() {
    IntStream.range(0, 150).forEach(i -> redis.lpush("q", message(86_400)));
    assertThat(read("q").takeable().backlog()).isZero();
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
    take("q", 150);
    IntStream.range(0, 150).forEach(i -> hold(86_400, 0));
    assertThat(read("q").backlog()).isZero();
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
  }

  @Test
  void aListOfResultsIsNoQueue() {
    push("q", 1);
    redis.lpush(
        "old",
        "{\"body\": \"eyJ0YXNrIjogImEifQ==\", \"headers\": {}, \"properties\": {\"delivery_tag\": \"t\"}}");
    redis.lpush(
        "4f1c-reply",
        "{\"body\": \"eyJ0YXNrX2lkIjogImEifQ==\", \"headers\": {}, \"properties\": {\"delivery_tag\": \"t\"}}");
    assertThat(source().discover(List.of("*"), clock.now()).queues()).containsOnly("q", "old");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-16T08:00:00",
        "2027-01-16 08:00:00.000000",
        "2027-01-16T10:00:00+0200",
        "2027-01-16T03:00:00-05:00"
      })
  void anEtaIsUtcUnlessItSaysOtherwise(String eta) {
    redis.lpush("q", message(null).replace("null", "\"" + eta + "\""));
    assertThat(read("q").backlog()).isZero();
    assertThat(read("q").hints().wakeIn()).contains(ofDays(1));
  }

  @Test
  void prefetchedTasksStayWaitingWhileThoseAheadOfThemLeave() {
    IntStream.range(0, 300).forEach(i -> hold(null, 0));
    for (int gone = 1; gone <= 4; gone++) {
      read("q");
      clock.sleep(ofSeconds(30));
      redis.zrem("unacked_index", "tag" + gone);
    }
    assertThat(read("q").takeable().backlog()).isEqualTo(296);
    assertThat(seen("q").notices()).singleElement().asString().contains("--prefetch-multiplier");
    clock.sleep(ofSeconds(61));
    assertThat(read("q").takeable().backlog()).isZero();
    assertThat(seen("q").notices()).singleElement().asString().contains("visibility_timeout");
  }

  /** Worker 7 is ours, and 8 another supervisor's. Returns once the source has heard it. */
  private void send(int pid, String type, String fields) {
    String event = "{\"type\":\"%s\",\"hostname\":\"w@web1\",\"pid\":%d%s}";
    String marker = event.formatted("worker-heartbeat", ++ids + 1000, ",\"active\":0");
    String body = "[" + event.formatted(type, pid, fields) + "," + marker + "]";
    redis.publish(
        "/0.celeryev/task.multi",
        "{\"body\":\"" + Base64.getEncoder().encodeToString(body.getBytes(UTF_8)) + "\"}");
    await()
        .pollInSameThread()
        .pollInterval(ofMillis(2))
        .until(() -> workerStatuses("q").stream().anyMatch(worker -> worker.pid() == ids + 1000));
  }

  private void listen() {
    source().knowWorkers(worker -> worker.pid() == 7 ? List.of("q") : List.of());
    redis.aclSetuser(
        "reader", AclSetuserArgs.Builder.addCommand(CommandType.PSUBSCRIBE).allChannels());
    read("q");
    // Unlike a read, this waits for the subscription, before which events are lost.
    source().limitations();
  }

  private QueueReading whileRunningOneTask(int seconds) {
    for (int second = 0; second < seconds; second += 2) {
      send(7, "worker-heartbeat", ",\"active\":1,\"processed\":1");
      clock.sleep(ofSeconds(2));
    }
    return read("q");
  }

  @Test
  void taskEventsOfOurOwnWorkersAreCounted() {
    listen();
    assertThat(read("q").counters().completed()).isEmpty();
    assertThat(read("q").counters().failed()).isEmpty();
    Stream.of("task-succeeded", "task-failed", "task-retried", "task-started")
        .forEach(type -> send(7, type, ""));
    send(8, "task-failed", "");
    assertThat(failed("q")).isEqualTo(2);
    assertThat(read("q").counters().completed()).hasValue(1);
  }

  private static String retry(String id, int retries) {
    return "{\"headers\": {\"task\": \"w\", \"retries\": %d, \"eta\": null}, \"properties\": {\"correlation_id\": \"%s\"}}"
        .formatted(retries, id);
  }

  @Test
  void withoutEventsEachRetryCountsOnceWhereverItIsSeen() {
    redis.lpush("q", retry("old", 7), retry("fresh", 0));
    assertThat(read("q").counters().failed()).isEmpty();
    redis.lpush("q", retry("a", 1), retry("b", 1));
    assertThat(failed("q")).isZero();
    assertThat(failed("q")).isEqualTo(2);
    take("q", 4);
    redis.lpush("q", retry("a", 4));
    for (String id : List.of("b", "c")) {
      redis.hset("unacked", id, "[" + retry(id, 1) + ", \"\", \"q\"]");
      redis.zadd("unacked_index", in(0), id);
    }
    assertThat(failed("q")).isEqualTo(6);
    assertThat(watch("q", 3).counters().failed()).hasValue(6);
    clock.sleep(ofSeconds(130));
    assertThat(read("q").counters().failed()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 1"})
  void aHeldTaskIsTheRunningOneUnlessAnotherWasTakenAndHasNotEnded(int taken, int waiting) {
    listen();
    push("q", taken);
    read("q");
    take("q", taken);
    hold(null, 0);
    QueueReading reading = whileRunningOneTask(70);
    assertThat(reading.takeable().backlog()).isEqualTo(waiting);
    assertThat(reading.inFlight().orElse(0)).isEqualTo(1 - waiting);
  }

  @Test
  void aReadBetweenATasksPopAndItsHoldingProvesNothing() {
    listen();
    push("q", 1);
    read("q");
    take("q", 1);
    read("q");
    clock.sleep(ofSeconds(1));
    hold(null, 0);
    QueueReading reading = whileRunningOneTask(20);
    assertThat(reading.backlog()).isZero();
    assertThat(reading.inFlight()).hasValue(1);
  }

  @Test
  void aTaskThatRunsWithoutBeingHeldShowsThatHeldOnesWait() {
    listen();
    whileRunningOneTask(8);
    hold(null, 0);
    assertThat(whileRunningOneTask(8).backlog()).isOne();
  }

  @Test
  void aWorkerIsKeptThatHoldsMoreLargeFutureTasksThanCouldBeInspected() {
    IntStream.range(0, 20)
        .forEach(i -> redis.lpush("q", message(86_400).replace("shop.work", "x".repeat(100_000))));
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
    take("q", 20);
    IntStream.range(0, 20).forEach(i -> hold(86_400, 0));
    assertThat(read("q").hints().wakeIn()).contains(Duration.ZERO);
  }
}
