package dev.queueautoscale.application.manager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.application.summary.LostManager;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import org.junit.jupiter.api.Test;

class DeparturesTest {
  private final TestCluster cluster = TestCluster.of(Workloads.queue("jobs", 6, 10));
  private final TestHost leader = cluster.host("a", 10).start();

  @Test
  void aManagerThatStartsLaterKnowsWhoWasLost() {
    cluster.run(30);
    leader.crash();
    cluster.run(120);
    cluster.host("b", 10).start();
    cluster.run(5);
    assertThat(cluster.summary().departures())
        .extracting(Departure::managerId, Departure::lost)
        .containsExactly(tuple("a", true));
  }

  @Test
  void oneThatStopsWhileNobodyLeadsHasLeftAndIsNotLost() {
    TestHost leaving = cluster.host("b", 10).start();
    cluster.host("c", 10).start();
    cluster.run(60);
    assertThat(leaving.running("jobs")).isPositive();
    leader.crash();
    leaving.shutDown();
    cluster.run(25);
    assertThat(cluster.summary().departures())
        .extracting(Departure::managerId, Departure::lost)
        .containsExactly(tuple("a", true), tuple("b", false));
    assertThat(cluster.summary().lostManagers())
        .extracting(LostManager::managerId)
        .containsExactly("a");
  }
}
