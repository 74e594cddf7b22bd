package com.example;

import com.google.inject.AbstractModule;
import com.google.inject.name.Names;

/** Binds what the constructors ask for. It is listed in META-INF/services. */
public final class ExampleModule extends AbstractModule {
  @Override
  protected void configure() {
    bindConstant().annotatedWith(Names.named("maxRate")).to(50.0);
    bindConstant().annotatedWith(Names.named("minFit")).to(0.9);
  }
}
