package dev.queueautoscale.redis.coordination;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.SampleStoreContract;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.testing.SharedRedis;
import io.lettuce.core.XAddArgs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RedisSampleStoreTest extends SampleStoreContract {
  private final SharedRedis redis = SharedRedis.emptied();
  private final List<SampleStore> opened = new ArrayList<>();

  @AfterEach
  void close() {
    opened.forEach(SampleStore::close);
  }

  private SampleStore open(String kind) {
    opened.add(new RedisSampleStore(RedisUrl.parse(redis.url()), "shop", kind));
    return opened.get(opened.size() - 1);
  }

  @Override
  protected SampleStore store() {
    return open("pickups");
  }

  @Test
  void oldSamplesAreNotReturned() {
    redis
        .client()
        .xadd(
            "queue-autoscale:{shop}:pickups:a",
            new XAddArgs().id("1000-0"),
            "record",
            "{\"format\":1,\"samples\":[1.0]}");
    redis
        .client()
        .xadd("queue-autoscale:{shop}:pickups:a", "record", "{\"format\":1,\"samples\":[2.5]}");
    assertThat(store().exchange(Map.of("a", List.of()), ofMinutes(5)))
        .containsEntry("a", List.of(ofMillis(2500)));
  }

  @Test
  void oneManagersBootTimesChangeAnothersDecision() {
    int uninformed = firstTargetOfAnotherManager();
    watchSlowBoots();
    assertThat(firstTargetOfAnotherManager()).isGreaterThan(uninformed);
  }

  private TestCluster manager() {
    TestCluster cluster = TestCluster.singleHost(Workloads.queue("jobs", 0, 200));
    TestHost host = cluster.host("a", 200);
    host.samples = new SampleStores(SampleStore.off(), open("spawns"));
    host.start();
    return cluster;
  }

  /** Five times, a job waits 20 s for a pool that is started from nothing. */
  private void watchSlowBoots() {
    TestCluster first = manager();
    for (int boot = 0; boot < 5; boot++) {
      long since = first.clock.seconds() + 1;
      first.source.show("jobs", () -> QueueReading.of(1, ofSeconds(first.clock.seconds() - since)));
      first.run(21);
      first.source.empty("jobs");
      first.run(200);
    }
  }

  private int firstTargetOfAnotherManager() {
    TestCluster other = manager();
    other.source.show("jobs", () -> QueueReading.of(4, ofSeconds(9)));
    other.run(1);
    return other.running("jobs");
  }

  @Test
  void aKeyOfAnotherTypeIsReplaced() {
    redis.client().set("queue-autoscale:{shop}:pickups:a", "x");
    Map<String, List<Duration>> samples = Map.of("a", List.of(ofMillis(2500)));
    assertThat(store().exchange(samples, ofMinutes(5))).isEqualTo(samples);
  }
}
