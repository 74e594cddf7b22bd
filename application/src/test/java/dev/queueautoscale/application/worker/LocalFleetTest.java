package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.contract.FleetContract;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.testing.EventLog;
import dev.queueautoscale.application.testing.FakeLauncher;
import dev.queueautoscale.application.testing.Workloads;
import java.util.List;
import java.util.Map;

class LocalFleetTest extends FleetContract {
  private final CurrentConfig config = new CurrentConfig();
  private final EventLog events = new EventLog();
  private final Fleet fleet =
      new LocalFleet(
          config, new FakeLauncher(clock), HostProbe.unlimited(), new Faults(events), events);

  LocalFleetTest() {
    config.set(
        ManagerConfig.alone(
            "shop",
            List.of(
                Workloads.queue("a", 0, 9),
                Workloads.queue("b", 0, 9),
                Workloads.exclusive("cron")),
            Map.of()));
  }

  @Override
  protected Fleet fleet() {
    return fleet;
  }
}
