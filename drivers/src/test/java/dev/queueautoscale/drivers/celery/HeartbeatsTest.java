package dev.queueautoscale.drivers.celery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.source.RedisSource;
import dev.queueautoscale.redis.testing.SharedRedis;
import io.lettuce.core.AclCategory;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeartbeatsTest {
  private final SharedRedis server = SharedRedis.emptied();
  private final TestClock clock = new TestClock();

  private QueueSource source(String url) {
    return new RedisSource(
        RedisUrl.parse(url),
        new CeleryLayout("", CeleryDriver.USUAL_SEPARATOR, CeleryDriver.USUAL_STEPS, false),
        clock::now);
  }

  private List<WorkerStatus> statuses(QueueSource source) {
    return ((ReadResult.Seen) source.read(List.of("emails"), clock.now()).get("emails"))
        .workerStatuses();
  }

  private void publish(String type, int pid, int active) {
    String event =
        "{\"type\":\"worker-%s\",\"hostname\":\"w%d@web1\",\"pid\":%2$d,\"freq\":2.0,\"active\":%d,\"processed\":9}"
            .formatted(type, pid, active);
    server
        .client()
        .publish(
            "/0.celeryev/worker." + type,
            "{\"body\":\"" + Base64.getEncoder().encodeToString(event.getBytes(UTF_8)) + "\"}");
  }

  @Test
  void aWorkerIsKnownFromItsHeartbeatsUntilTheyEnd() {
    try (QueueSource source = source(server.url())) {
      assertThat(statuses(source)).isEmpty();
      assertThat(source.limitations()).isEmpty();
      server.client().publish("/0.celeryev/worker.heartbeat", "not JSON");
      publish("heartbeat", 7, 2);
      publish("heartbeat", 8, 0);
      publish("offline", 8, 0);
      publish("heartbeat", 9, 0);

      await()
          .untilAsserted(
              () ->
                  assertThat(statuses(source))
                      .extracting(WorkerStatus::host, WorkerStatus::pid, WorkerStatus::busy)
                      .containsExactlyInAnyOrder(
                          tuple("web1", 7L, true), tuple("web1", 9L, false)));
      clock.sleep(ofSeconds(7));
      assertThat(statuses(source)).isEmpty();
    }
  }

  @Test
  void aUserThatMayOnlyReadIsNotBlindAndIsToldWhatToGrant() {
    AclSetuserArgs reader =
        AclSetuserArgs.Builder.reset()
            .on()
            .addPassword("pw")
            .allKeys()
            .addCategory(AclCategory.READ)
            .addCategory(AclCategory.CONNECTION)
            .addCommand(CommandType.EVAL)
            .addCommand(CommandType.EVALSHA);
    server.client().aclSetuser("listener", reader);
    try (QueueSource source = source(server.url().replace("://", "://listener:pw@"))) {
      assertThat(statuses(source)).isEmpty();
      assertThat(source.limitations())
          .singleElement()
          .asString()
          .endsWith("+psubscribe &/0.celeryev/*");

      server
          .client()
          .aclSetuser(
              "listener",
              AclSetuserArgs.Builder.addCommand(CommandType.PSUBSCRIBE)
                  .channelPattern("/0.celeryev/*"));
      statuses(source);
      clock.sleep(ofSeconds(61));
      statuses(source);
      assertThat(source.limitations()).isEmpty();
    }
  }
}
