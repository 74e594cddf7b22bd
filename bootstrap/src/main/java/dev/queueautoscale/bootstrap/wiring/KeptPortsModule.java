package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Injector;
import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * Hands the ports that a reload leaves alone from the first wiring to the next. Whatever must
 * outlive a reload lives behind one of them.
 */
public final class KeptPortsModule extends AbstractModule {
  private static final List<Class<?>> KEPT =
      List.of(
          Clock.class,
          Executor.class,
          CoordinationStore.class,
          ControlStore.class,
          AlertLedger.class,
          ClusterApi.class,
          SampleStores.class,
          WorkerLauncher.class,
          HostProbe.class);

  private final Injector first;

  public KeptPortsModule(Injector first) {
    this.first = first;
  }

  @Override
  protected void configure() {
    KEPT.forEach(this::keep);
  }

  private <T> void keep(Class<T> port) {
    bind(port).toProvider(() -> first.getInstance(port));
  }
}
