package dev.queueautoscale.application.testing;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.RestoringControlStore;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.leader.Observer;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.ManualWiring;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.LocalFleet;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLimits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A host with fake processes, on which real managers come and go. */
public final class TestHost {
  /** How long the guard waits for a successor. */
  private static final Duration GUARD = ofSeconds(10);

  public final String id;
  public final FakeLauncher processes;
  public final TestStore.Link link;
  public final EventLog log = new EventLog();
  public EventSink events = log;
  public HostProbe probe = HostProbe.unlimited();
  public SampleStores samples = new SampleStores(SampleStore.inMemory(), SampleStore.inMemory());
  public Fingerprint fingerprint = new Fingerprint(Map.of("main", "production"), "settings");
  public List<Workload> workloads;
  public HostLimits limits;
  public List<String> labels = List.of();
  public List<Template> templates = List.of();
  public List<String> excluded = List.of();
  public int mostDiscovered = Catalog.USUAL_MOST_DISCOVERED;
  public Secrets secrets = Secrets.NONE;
  public OutsideWorkers outsideWorkers = OutsideWorkers.NONE;
  public FakeSource source;
  public boolean suspended;

  /** In place of this host's processes. */
  public Optional<Fleet> fleet = Optional.empty();

  /** Otherwise a fault that the loop contains fails the test. */
  public boolean faultsExpected;

  private final List<Event> unexpected = new ArrayList<>();
  private final CurrentConfig config = new CurrentConfig();

  private final TestCluster cluster;
  private final Clock clock;
  private final ControlStore controls;

  private Manager manager;
  private Instant diedAt = Instant.MIN;
  private long incarnation;

  TestHost(String id, TestCluster cluster, int maxWorkers, Duration skew) {
    this.id = id;
    this.cluster = cluster;
    this.clock = cluster.clock.skewed(skew);
    this.limits = new HostLimits(85, 85, 0.2, OptionalInt.of(maxWorkers));
    this.processes = new FakeLauncher(clock);
    this.link = cluster.store.link();
    this.controls = new RestoringControlStore(cluster.store.controls());
    this.workloads = cluster.workloads;
    this.source = cluster.source;
  }

  /** Starts a manager, which replaces any that is running. */
  public TestHost start() {
    incarnation++;
    reload();
    EventSink strict =
        event -> {
          if (event instanceof Event.FaultContained && !faultsExpected) {
            unexpected.add(event);
          }
          events.accept(event);
        };
    Faults faults = new Faults(strict);
    manager =
        ManualWiring.manager(
            config,
            fleet.orElseGet(() -> new LocalFleet(config, processes, probe, faults, strict)),
            new Observer(
                new QueueWatcher(Runnable::run, strict), samples, outsideWorkers, faults, strict),
            link,
            controls,
            clock,
            strict);
    manager.start();
    return this;
  }

  /** Gives the manager a config made of this host's fields as they are now. */
  public void reload() {
    ManagerInfo me =
        new ManagerInfo(
            new ManagerIdentity(id, id + ".example", "seat-" + id, incarnation),
            "test",
            fingerprint,
            labels);
    config.set(
        new ManagerConfig(
            cluster.settings,
            me,
            new Catalog(workloads, templates, excluded, mostDiscovered),
            Map.of("main", source),
            limits,
            secrets));
  }

  public void crash() {
    manager = null;
    diedAt = clock.now();
  }

  public void shutDown() {
    manager.drain();
  }

  public boolean managed() {
    return manager != null;
  }

  public int running(String workload) {
    return processes.running(workload).size();
  }

  void tick() {
    processes.refresh();
    if (manager == null && !clock.now().isBefore(diedAt.plus(GUARD))) {
      processes.alive().forEach(FakeWorker::askToStop);
    } else if (manager != null && !suspended) {
      manager.tick();
      if (!unexpected.isEmpty()) {
        throw new AssertionError(unexpected);
      }
      if (manager.drained()) {
        manager.stop();
        crash();
      }
    }
  }
}
