package com.example;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import com.google.inject.name.Names;
import dev.queueautoscale.drivers.api.Driver;

/** Binds what the constructors ask for, and adds a driver. It is listed in META-INF/services. */
public final class ExampleModule extends AbstractModule {
  @Override
  protected void configure() {
    bindConstant().annotatedWith(Names.named("maxRate")).to(50.0);
    bindConstant().annotatedWith(Names.named("minFit")).to(0.9);
    Multibinder.newSetBinder(binder(), Driver.class).addBinding().to(SpoolDriver.class);
  }
}
