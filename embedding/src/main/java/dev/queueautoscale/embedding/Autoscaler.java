package dev.queueautoscale.embedding;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.IsolatedListener;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.ControlLoop.Intent;
import dev.queueautoscale.application.manager.ManualWiring;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Scales threads of this program on queues of its own. {@link #builder} makes one, and closing it
 * waits for the running jobs.
 */
public final class Autoscaler implements AutoCloseable {
  /** One thread's work: it takes jobs until {@code stopping} is true, and then returns. */
  @FunctionalInterface
  public interface JobLoop {
    void run(BooleanSupplier stopping) throws Exception;
  }

  private final ClusterApi api;
  private final IsolatedListener events;
  private final CompletableFuture<Void> loop;
  private volatile Intent intent = Intent.RUN;

  private Autoscaler(Builder built) {
    Clock clock = new SteadyClock();
    events = new IsolatedListener(built.listener, event -> {});
    ManagerConfig config =
        ManagerConfig.alone(built.app, List.copyOf(built.workloads), Map.copyOf(built.sources));
    ManualWiring.Standalone standalone =
        ManualWiring.standalone(
            config,
            new ThreadLauncher(Map.copyOf(built.loops), clock),
            clock,
            Executors.newCachedThreadPool(DaemonThreads.named("source")),
            events);
    api = standalone.api();
    loop =
        CompletableFuture.runAsync(
            () -> new ControlLoop(standalone.manager(), clock).run(() -> intent),
            task -> new Thread(task, "autoscaler").start());
  }

  public static Builder builder(String app) {
    return new Builder(app);
  }

  /** What the loop sees and decides. */
  public ClusterApi api() {
    return api;
  }

  @Override
  public void close() {
    intent = Intent.DRAIN;
    loop.join();
    events.close();
  }

  /** Gathers the queues. */
  public static final class Builder {
    private final String app;
    private final List<Workload> workloads = new ArrayList<>();
    private final Map<String, QueueSource> sources = new HashMap<>();
    private final Map<String, JobLoop> loops = new HashMap<>();
    private EventSink listener = event -> {};

    private Builder(String app) {
      this.app = app;
    }

    /** A queue with the balanced profile, and from 0 to {@code maxThreads} threads. */
    public Builder queue(
        String name, Duration sla, int maxThreads, Supplier<QueueReading> reading, JobLoop worker) {
      WorkloadSettings usual = Profile.BALANCED.settings();
      WorkloadSettings bounded = usual.withWorkers(usual.workers().withBounds(0, maxThreads));
      return queue(name, bounded.withSla(usual.sla().withTarget(sla)), reading, worker);
    }

    /**
     * The {@code reading} is asked for once a second. While it throws or hangs, the pool is held.
     */
    public Builder queue(
        String name, WorkloadSettings settings, Supplier<QueueReading> reading, JobLoop worker) {
      if (loops.putIfAbsent(name, worker) != null) {
        throw new IllegalArgumentException("the queue " + name + " has been added already");
      }
      sources.put(name, (queues, now) -> Map.of(name, new ReadResult.Seen(reading.get())));
      workloads.add(Workload.inProcess(name, "embedded", settings));
      return this;
    }

    /** It hears the events on a thread of its own. */
    public Builder listener(EventSink sink) {
      listener = sink;
      return this;
    }

    public Autoscaler start() {
      return new Autoscaler(this);
    }
  }
}
