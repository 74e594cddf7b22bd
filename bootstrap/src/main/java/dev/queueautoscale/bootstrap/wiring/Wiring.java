package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.config.Config;

/** Puts a manager together. */
public final class Wiring {
  private Wiring() {}

  /** The real wiring, with any ports that {@code overrides} bind swapped. */
  public static Injector of(
      Config config, EventSink events, Closeables resources, Module... overrides) {
    return Guice.createInjector(
        new ApplicationModule(config),
        Modules.override(new PortsModule(config, events, resources)).with(overrides));
  }
}
