package dev.queueautoscale.drivers.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.RedisSource;
import dev.queueautoscale.redis.testing.SharedRedis;
import io.lettuce.core.AclCategory;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.protocol.CommandType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What every layout promises, beyond what every source does. */
public abstract class LayoutContract extends QueueSourceContract {
  protected final SharedRedis server = SharedRedis.emptied();
  protected final RedisCommands<String, String> redis = server.client();
  private QueueSource source;
  protected int ids;

  protected abstract QueueLayout layout();

  @Override
  protected final QueueSource source() {
    if (source == null) {
      // Whoever reads as this user can change nothing.
      redis.aclSetuser(
          "reader",
          AclSetuserArgs.Builder.reset()
              .on()
              .addPassword("pw")
              .allKeys()
              .addCategory(AclCategory.READ)
              .addCategory(AclCategory.CONNECTION)
              .addCommand(CommandType.EVAL)
              .addCommand(CommandType.EVALSHA)
              .removeCommand(CommandType.KEYS));
      source =
          new RedisSource(
              RedisUrl.parse(server.url().replace("://", "://reader:pw@")), layout(), clock::now);
    }
    return source;
  }

  @Override
  protected final QueueSource unreachable() {
    return new RedisSource(
        RedisUrl.parse("redis://127.0.0.1:" + Ports.free()), layout(), clock::now);
  }

  @AfterEach
  void close() {
    source().close();
  }

  /** Unix seconds, so many from now. */
  protected final long in(long seconds) {
    return clock.now().getEpochSecond() + seconds;
  }

  protected final Duration age(String queue) {
    return read(queue).oldestAge().orElseThrow().duration();
  }

  protected final ReadResult.Seen seen(String queue) {
    return (ReadResult.Seen) source().read(List.of(queue), clock.now()).get(queue);
  }

  protected final List<WorkerStatus> workerStatuses(String queue) {
    return seen(queue).workerStatuses();
  }

  protected final long failed(String queue) {
    return read(queue).counters().failed().orElseThrow();
  }

  @Test
  void discoversTheQueuesThatHaveJobs() throws Exception {
    push("tenant-1", 1);
    push("tenant-2", 2);
    push("drained", 1);
    take("drained", 1);
    redis.set("cache:queues:x", "not a queue");
    assertThat(source().discover(List.of("*"), clock.now()).queues())
        .contains("tenant-1", "tenant-2")
        .doesNotContain("x", "cache:queues:x");
  }

  @Test
  void aKeyOfTheWrongTypeBlindsOnlyItsQueue() throws Exception {
    push("good", 1);
    redis.set(layout().keys("bad").get(0), "text");
    Map<String, ReadResult> results = source().read(List.of("bad", "good"), clock.now());
    assertThat(((ReadResult.Blind) results.get("bad")).reason()).contains("WRONGTYPE");
    assertThat(results.get("good")).isInstanceOf(ReadResult.Seen.class);
  }

  @Test
  void carriesOnWhenRedisHasForgottenItsScripts() throws Exception {
    push("emails", 2);
    read("emails");
    redis.scriptFlush();
    assertThat(read("emails").backlog()).isEqualTo(2);
  }
}
