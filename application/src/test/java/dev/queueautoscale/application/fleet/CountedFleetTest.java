package dev.queueautoscale.application.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.FleetContract;
import dev.queueautoscale.application.fleet.Fleet.Room;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.capacity.HostCapacity;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The loop needs no processes: a fleet that is only numbers, as a platform's is, serves it too. */
class CountedFleetTest extends FleetContract {
  private final Fleet fleet = new CountedFleet();

  @Override
  protected Fleet fleet() {
    return fleet;
  }

  @Test
  void aManagerScalesItUpToItsRoomAndBackToZero() {
    TestCluster cluster = TestCluster.singleHost(Workloads.queue("a", 0, 50));
    TestHost host = cluster.host("x", 1);
    host.fleet = Optional.of(fleet);
    host.start();
    cluster.source.flood("a");
    cluster.run(60);
    assertThat(cluster.summary().totalWorkers()).isEqualTo(CountedFleet.ROOM);
    cluster.source.empty("a");
    cluster.run(600);
    assertThat(fleet.report().live()).isZero();
  }

  private static final class CountedFleet implements Fleet {
    static final int ROOM = 20;

    private final Map<String, Grant> grants = new TreeMap<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private int totalCeiling;

    @Override
    public void tend(Instant now) {}

    @Override
    public FleetReport report() {
      Map<String, PoolReport> pools = new HashMap<>();
      grants.forEach(
          (name, grant) ->
              pools.put(
                  name,
                  new PoolReport(
                      sizes.get(name),
                      0,
                      grant,
                      0,
                      Optional.empty(),
                      Restart.State.DONE,
                      false,
                      List.of(),
                      Optional.empty(),
                      List.of(),
                      List.of())));
      return new FleetReport(
          pools, totalCeiling, grants.containsKey("cron") ? Set.of("cron") : Set.of(), "");
    }

    @Override
    public Room room() {
      return new Room(
          new HostCapacity(ROOM, ROOM, HostCapacity.Limiter.MAX_WORKERS), Optional.empty(), 0);
    }

    @Override
    public void resize(
        Optional<Recommendation> recommendation, Map<String, Instant> leases, Instant now) {
      recommendation.ifPresent(
          next -> {
            grants.putAll(next.grants());
            totalCeiling = next.totalCeiling();
          });
      int left = totalCeiling;
      for (Map.Entry<String, Grant> each : grants.entrySet()) {
        boolean barred =
            each.getKey().equals("cron") && !now.isBefore(leases.getOrDefault("cron", now));
        int size =
            barred
                ? 0
                : Math.min(left, Math.min(each.getValue().target(), each.getValue().ceiling()));
        sizes.put(each.getKey(), size);
        left -= size;
      }
    }
  }
}
