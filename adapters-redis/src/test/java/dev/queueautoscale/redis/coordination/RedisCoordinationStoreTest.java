package dev.queueautoscale.redis.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.contract.CoordinationStoreContract;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.testing.SharedRedis;
import io.lettuce.core.ScriptOutputType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisCoordinationStoreTest extends CoordinationStoreContract {
  /** Redis's clock can't be moved on, so everything that it holds is made older instead. */
  private static final String AGE =
      """
      local ms = tonumber(ARGV[1])
      for _, key in ipairs(redis.call('KEYS', '*')) do
        if key:match('founded$') then redis.call('DECRBY', key, ms) end
        if key:match('members$') or key:match('exclusive$') or key:match('seen$') then
          for _, field in ipairs(redis.call('HKEYS', key)) do
            local entry = cjson.decode(redis.call('HGET', key, field))
            entry.expires = entry.expires - ms
            redis.call('HSET', key, field, cjson.encode(entry))
          end
        end
        assert(redis.call('PTTL', key) > 0, key .. ' would never expire')
        redis.call('PEXPIRE', key, redis.call('PTTL', key) - ms)
      end
      """;

  private final SharedRedis redis = SharedRedis.emptied();
  private final CoordinationStore store =
      new RedisCoordinationStore(RedisUrl.parse(redis.url()), "shop", TIMING);

  @AfterEach
  void close() {
    store.close();
  }

  @Override
  protected CoordinationStore store() {
    return store;
  }

  @Override
  protected void pass(Duration time) {
    redis
        .client()
        .eval(AGE, ScriptOutputType.VALUE, new String[0], String.valueOf(time.toMillis()));
  }

  @Test
  void twoAppsOnOneRedisNeverMix() {
    publish(beat(A, "cron").lease().orElseThrow(), 2);
    try (CoordinationStore blog =
        new RedisCoordinationStore(RedisUrl.parse(redis.url()), "blog", TIMING)) {
      assertThat(blog.summary()).isEmpty();
      assertThat(blog.checkpoints(List.of("emails"))).isEmpty();
      assertThat(
              (HeartbeatReply.Admitted)
                  blog.beat(heartbeat(B, false, Map.of("main", "other"), "cron"), new Lease("t")))
          .extracting(
              HeartbeatReply.Admitted::managerIds,
              HeartbeatReply.Admitted::leaderId,
              HeartbeatReply.Admitted::exclusive)
          .containsExactly(List.of("b"), Optional.of("b"), Set.of("cron"));
    }
  }

  @Test
  void recordsInFormatOneAreReadWhateverFieldsALaterReleaseAdds() {
    beat(A);
    redis
        .client()
        .hset(
            "queue-autoscale:{shop}:plan",
            "b",
            "{\"format\":1,\"grants\":{\"emails\":{\"target\":4,\"ceiling\":4,\"new\":1}},\"total_ceiling\":4,\"repertoire\":\"digest\",\"restart\":{\"id\":\"r1\",\"halted\":[\"bad\"]},\"attendance\":{\"emails\":[{\"host\":\"host\",\"pid\":7,\"ready_at\":1800000000,\"busy\":true,\"role\":\"SCHEDULER\"}]},\"new\":[]}");
    redis
        .client()
        .hset(
            "queue-autoscale:{shop}:heartbeats",
            "a",
            """
        {"format":1,"new":true,"manager":{"identity":{"id":"a","host":"a.example","seat":"seat-a","incarnation":1},"version":"1.0","config":{"stores":{"main":"x"},"settings":"settings"}},
         "sequence":1,"leaving":false,"candidate":true,"capacity":{"workers":8,"ignoring_cpu":12,"limiter":"CPU"},"load":{"total":{"cores":0.5,"memory_mb":512.0},"used":{"cores":0.25,"memory_mb":100.0}},
         "usable_cores":0.225,"pools":{"emails":{"running":2,"draining":1,"grant":{"target":2,"ceiling":3},"surge":1,"crash":{"cause":"exited","last_output":["oops"]},"restart":"ROLLING","boots":[1.5],"usage":{"cores":0.1,"memory_mb":30.0}}},
         "total_ceiling":3,"exclusive":[],"abilities":{"digest":"digest","repertoire":{"named":["emails"],"patterns":["t-*"],"excluded":[]}},"restart":"r1"}""");
    WorkerStatus scheduler = plan(4).of("b").orElseThrow().workerStatuses().get("emails").get(0);
    assertThat(store.roster().plan().orElseThrow().of("b"))
        .contains(
            new Recommendation(
                Map.of("emails", new Grant(4, 4)),
                4,
                "digest",
                new Restart("r1", Set.of("bad")),
                Map.of("emails", List.of(scheduler)),
                Map.of(),
                Set.of()));
    Heartbeat read = store.roster().members().get(0).heartbeat();
    assertThat(read)
        .usingRecursiveComparison()
        .ignoringFields("pools.emails.workers", "pools.emails.troubles")
        .isEqualTo(heartbeat(A, false, Map.of("main", "x")));
    assertThat(read.pool("emails").workers()).isEmpty();
    assertThat(read.pool("emails").troubles()).isEmpty();
  }

  @Test
  void aRecordOfALaterFormatIsAnErrorAndNotAnEmptyPlan() {
    redis.client().hset("queue-autoscale:{shop}:plan", "a", "{\"format\":2}");
    assertThatThrownBy(() -> beat(A))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("upgrade");
  }

  private void assertLeadsAndPublishes() {
    assertThat(publish(beat(A, "cron").lease().orElseThrow(), 3)).isTrue();
    assertThat(store.roster().plan()).contains(plan(3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "members",
        "heartbeats",
        "handed",
        "lease",
        "plan",
        "exclusive",
        "summary",
        "founded",
        "seen"
      })
  void aKeyOfAnotherTypeIsReplaced(String name) {
    redis.client().rpush("queue-autoscale:{shop}:" + name, "x");
    assertLeadsAndPublishes();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "{\"format\":1,\"se", "[1]", "7", "{\"format\":1}", "{\"expires\":9e15}"})
  void damagedMembersPlansAndExclusiveLeasesAreReplaced(String damaged) {
    for (String name : List.of("members", "plan", "exclusive", "seen")) {
      redis.client().hset("queue-autoscale:{shop}:" + name, Map.of("a", damaged, "b", damaged));
    }
    beat(A);
    assertThat(store.roster().plan()).isEmpty();
    assertLeadsAndPublishes();
  }

  @Test
  void aDamagedExclusiveLeaseIsWaitedOutLikeOneThatAnEmptiedStoreLost() {
    beat(A);
    pass(Duration.ofSeconds(1));
    redis.client().hset("queue-autoscale:{shop}:exclusive", "cron", "");
    HeartbeatReply.Admitted reply = beat(A, "cron");
    assertThat(reply.founded()).isEqualTo(reply.now());
  }

  @ParameterizedTest
  @ValueSource(strings = {"seat", "incarnation", "token", "published"})
  void aLeaseThatLacksAFieldIsTakenAnew(String field) {
    beat(A);
    redis.client().hdel("queue-autoscale:{shop}:lease", field);
    assertLeadsAndPublishes();
  }

  @Test
  void aLeaseThatWouldNeverRunOutIsTakenAnew() {
    beat(B);
    redis.client().persist("queue-autoscale:{shop}:lease");
    assertLeadsAndPublishes();
  }
}
