package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.alert.Alerter;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.IsolatedListener;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.web.webhook.AlertFormat;
import dev.queueautoscale.web.webhook.Webhook;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a config brings with it: its listeners and its alerts. */
@PerConfig
final class ConfigServices implements EventSink, AutoCloseable {
  private final Config config;
  private final Provider<Alerter> alerter;
  private final Clock clock;
  private final ConsoleLog log;
  private final Closeables resources = new Closeables();
  private final List<EventSink> listeners = new ArrayList<>();

  @Inject
  ConfigServices(
      Config config, ClusterApi api, Provider<Alerter> alerter, Clock clock, ConsoleLog log) {
    this.config = config;
    this.alerter = alerter;
    this.clock = clock;
    this.log = log;
    // Added first, so that the plugins' jars close after the listeners that are loaded from them.
    resources.add(config);
    for (EventSink listener : config.listeners(api)) {
      listeners.add(resources.add(new IsolatedListener(listener, log)));
    }
  }

  Config config() {
    return config;
  }

  @Override
  public void accept(Event event) {
    listeners.forEach(listener -> listener.accept(event));
  }

  void startAlerts() {
    List<Webhook> webhooks = new ArrayList<>();
    for (Map.Entry<AlertFormat, URI> hook : config.alerts().webhooks().entrySet()) {
      webhooks.add(resources.add(new Webhook(hook.getValue(), hook.getKey(), clock, log::error)));
    }
    if (!webhooks.isEmpty()) {
      Alerter alerts = alerter.get();
      Consumer<Alert> send = alert -> webhooks.forEach(webhook -> webhook.accept(alert));
      Runnable look = () -> alerts.look(clock.now(), config.alerts().cooldown(), send);
      resources.add(new Periodic("alerts", ControlLoop.TICK, look));
    }
  }

  @Override
  public void close() {
    resources.close();
  }
}
