package dev.queueautoscale.drivers.redislist;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.source.ListFollower;
import dev.queueautoscale.redis.source.RedisSource;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListLayoutTest {
  @Nested
  class PoppedFromTheLeft extends Cases {
    PoppedFromTheLeft() {
      super(ListLayout.Head.LEFT, ListLayout.Head.LEFT);
    }
  }

  @Nested
  class PoppedFromTheRight extends Cases {
    PoppedFromTheRight() {
      super(ListLayout.Head.RIGHT, ListLayout.Head.RIGHT);
    }
  }

  @Nested
  class PoppedFromTheEndThatTheConfigDoesNotName extends Cases {
    PoppedFromTheEndThatTheConfigDoesNotName() {
      super(ListLayout.Head.LEFT, ListLayout.Head.RIGHT);
    }
  }

  abstract static class Cases extends QueueSourceContract {
    private final SharedRedis redis = SharedRedis.emptied();
    private final QueueSource source;
    private final ListLayout.Head actual;
    private Supplier<String> payloads = () -> UUID.randomUUID().toString();

    Cases(ListLayout.Head configured, ListLayout.Head actual) {
      this.source =
          new RedisSource(
              RedisUrl.parse(redis.url()), new ListLayout(configured), InstantSource.system());
      this.actual = actual;
    }

    @AfterEach
    void close() {
      source.close();
    }

    @Override
    protected QueueSource source() {
      return source;
    }

    @Override
    protected void push(String queue, int jobs) {
      String[] values = Stream.generate(payloads).limit(jobs).toArray(String[]::new);
      if (actual == ListLayout.Head.LEFT) {
        redis.client().rpush(queue, values);
      } else {
        redis.client().lpush(queue, values);
      }
    }

    @Override
    protected void take(String queue, int jobs) {
      redis
          .client()
          .ltrim(
              queue,
              actual == ListLayout.Head.LEFT ? jobs : 0,
              actual == ListLayout.Head.LEFT ? -1 : -1 - jobs);
    }

    @Override
    protected QueueSource unreachable() {
      return new RedisSource(
          RedisUrl.parse("redis://127.0.0.1:" + Ports.free()),
          new ListLayout(ListLayout.Head.LEFT),
          InstantSource.system());
    }

    @Test
    void countsDeparturesInAListFarLongerThanItReads() {
      watch("emails", 1);
      push("emails", 5 * ListFollower.REACH);
      watch("emails", 3);
      take("emails", 700);
      push("emails", 900);
      assertThat(read("emails").counters().departed()).hasValue(700);
    }

    @Test
    void countsTheTurnoverOfLargeJobsWithoutFetchingThemWhileNothingMoves() {
      payloads = () -> UUID.randomUUID() + "x".repeat(100_000);
      push("emails", 40);
      watch("emails", 1);
      long before = sentBytes();
      watch("emails", 3);
      assertThat(sentBytes() - before).isLessThan(20_000);
      // Once a search has fallen short, the payloads at the ends are kept to search by.
      take("emails", 20);
      push("emails", 20);
      long counted = watch("emails", 1).counters().departed().orElseThrow();
      take("emails", 20);
      push("emails", 20);
      assertThat(watch("emails", 1).counters().departed()).hasValue(counted + 20);
    }

    private long sentBytes() {
      return Long.parseLong(
          redis.client().info("stats").replaceAll("(?s).*total_net_output_bytes:(\\d+).*", "$1"));
    }

    @Test
    void readsMoreLargeJobsThanOneScriptMayLookAt() {
      payloads = () -> UUID.randomUUID() + "x".repeat(100_000);
      List<String> queues = IntStream.range(0, 20).mapToObj(i -> "q" + i).toList();
      queues.forEach(queue -> push(queue, 2));
      assertThat(source.read(queues, clock.now()).values())
          .hasSize(20)
          .allMatch(result -> ((ReadResult.Seen) result).reading().backlog() == 2);
    }

    @Test
    void jobsFoundWaitingMayBeOlderThanTheyLook() {
      push("emails", 2);
      watch("emails", 4);
      push("emails", 2);
      assertThat(read("emails").oldestAge()).contains(new Age(ofSeconds(4), true));
      take("emails", 2);
      assertThat(watch("emails", 1).oldestAge()).contains(Age.of(ofSeconds(1)));
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 40", "3, 1, 40", "1000000, 1, 25000", "1000000, 300000, 3"})
    void identicalManyOrHugePayloadsNeverLookYoungerThanTheyAre(
        int kinds, int bytes, int mostPerSecond) {
      Random random = new Random(kinds);
      payloads = () -> random.nextInt(kinds) + "x".repeat(bytes);
      Deque<Instant> waiting = new ArrayDeque<>();
      for (int second = 0; second < 12; second++) {
        clock.sleep(ofSeconds(1));
        int leaving = Math.min(waiting.size(), random.nextInt(mostPerSecond));
        int arriving = 1 + random.nextInt(mostPerSecond);
        take("emails", leaving);
        push("emails", arriving);
        IntStream.range(0, leaving).forEach(i -> waiting.remove());
        waiting.addAll(Collections.nCopies(arriving, clock.now()));

        QueueReading reading = read("emails");

        assertThat(reading.backlog()).isEqualTo(waiting.size());
        assertThat(reading.oldestAge().orElseThrow().duration())
            .isBetween(Duration.between(waiting.peek(), clock.now()), ofSeconds(second));
      }
    }

    @Test
    void aKeyOfAnotherTypeBlindsOnlyItself() {
      redis.client().set("a", "text");
      push("b", 1);
      Map<String, ReadResult> results = source.read(List.of("a", "b"), clock.now());
      assertThat(((ReadResult.Blind) results.get("a")).reason()).contains("WRONGTYPE");
      assertThat(results.get("b")).isInstanceOf(ReadResult.Seen.class);
    }
  }
}
