package dev.queueautoscale.drivers.celery;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
}
