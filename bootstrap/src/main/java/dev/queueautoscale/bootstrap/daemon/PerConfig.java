package dev.queueautoscale.bootstrap.daemon;

import jakarta.inject.Scope;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The scope of what is built for one config and closed when a reload replaces it. Only a config's
 * own injector knows this scope, so nothing that lasts as long as the process can hold on to one.
 */
@Scope
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@interface PerConfig {}
