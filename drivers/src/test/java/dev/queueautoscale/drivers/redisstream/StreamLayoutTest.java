package dev.queueautoscale.drivers.redisstream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.drivers.store.LayoutContract;
import dev.queueautoscale.redis.source.QueueLayout;
import io.lettuce.core.Consumer;
import io.lettuce.core.XAddArgs;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StreamLayoutTest extends LayoutContract {
  private String group = "workers";

  @Override
  protected QueueLayout layout() {
    return new StreamLayout(group);
  }

  @Override
  protected void push(String queue, int jobs) {
    if (redis.exists(queue) == 0) {
      redis.xgroupCreate(
          XReadArgs.StreamOffset.from(queue, "0"), "workers", XGroupCreateArgs.Builder.mkstream());
    }
    IntStream.range(0, jobs)
        .forEach(i -> redis.xadd(queue, new XAddArgs().id(id(++ids)), Map.of("job", "x")));
  }

  private String id(int sequence) {
    return clock.now().toEpochMilli() + "-" + sequence;
  }

  @Override
  protected void take(String queue, int jobs) {
    redis.xreadgroup(
        Consumer.from("workers", "w"),
        XReadArgs.Builder.count(jobs),
        XReadArgs.StreamOffset.lastConsumed(queue));
  }

  @Test
  void theBacklogIsTrueAfterADeletionAndAfterATrim() {
    push("q", 501);
    take("q", 1);
    assertThat(read("q").backlog()).isEqualTo(500);
    assertThat(read("q").inFlight()).hasValue(1);
    redis.xdel("q", id(250));
    assertThat(read("q").backlog()).isEqualTo(499);
    redis.xtrim("q", 3);
    assertThat(read("q").backlog()).isEqualTo(3);
  }

  @Test
  void countsWhatHasBeenAcknowledged() {
    push("q", 5);
    take("q", 3);
    redis.xack("q", "workers", id(1), id(2));
    assertThat(read("q").counters().completed()).hasValue(2);
  }

  @Test
  void aGroupNeedsNamingOnlyAmongSeveral() {
    group = "";
    push("q", 2);
    assertThat(read("q").backlog()).isEqualTo(2);
    redis.xgroupCreate(XReadArgs.StreamOffset.from("q", "0"), "audit");
    assertThat(source().read(List.of("q"), clock.now()).get("q"))
        .isEqualTo(new ReadResult.Blind("the stream has several groups; name one with group"));
  }

  @Test
  void aGroupThatTheStreamLacksIsNamedWithTheNearOne() {
    group = "worker";
    push("q", 2);
    assertThat(seen("q").notices())
        .singleElement()
        .asString()
        .contains("no group 'worker'", "did you mean 'workers'");
  }

  @Test
  void largeEntriesAreNotAllCountedAfterADeletion() {
    push("q", 0);
    IntStream.range(0, 100)
        .forEach(
            i -> redis.xadd("q", new XAddArgs().id(id(++ids)), Map.of("job", "x".repeat(100_000))));
    take("q", 40);
    redis.xdel("q", id(70));
    assertThat(read("q").backlog()).isBetween(59L, 60L);
  }
}
