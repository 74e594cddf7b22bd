package dev.queueautoscale.bootstrap.daemon;

import static java.time.Duration.ofMillis;

import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.alert.Alerter;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.IsolatedListener;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.Intent;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Admission;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.bootstrap.wiring.KeptPortsModule;
import dev.queueautoscale.bootstrap.wiring.Wiring;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.host.session.Sessions;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.LockHeldException;
import dev.queueautoscale.host.state.LockHolder;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.state.StatusDesk;
import dev.queueautoscale.otel.counter.EventCounters;
import dev.queueautoscale.otel.gauge.SummaryGauges;
import dev.queueautoscale.otel.sdk.Telemetry;
import dev.queueautoscale.web.webhook.Webhook;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a manager with all that surrounds it: log, recording, listeners, alerts, telemetry and HTTP.
 */
public final class Daemon {
  private static final Duration STATUS_POLL = ofMillis(250);

  /**
   * How to run.
   *
   * @param dryRun overrides the ports, for a run that changes nothing
   * @param observers hear every event, whatever the config
   */
  public record Options(boolean replace, Optional<Module> dryRun, List<EventSink> observers) {}

  private final Supplier<Config> configs;
  private final Options options;
  private final Map<String, String> environment;
  private final ConsoleLog log;
  private final List<EventSink> sinks = new ArrayList<>();
  private List<EventSink> listeners = List.of();
  private Config config;
  private @Nullable Alerter alerter;
  private volatile @Nullable ControlLoop loop;

  /** The {@code configs} are read anew on each call. */
  public Daemon(
      Config config,
      Supplier<Config> configs,
      Options options,
      Map<String, String> environment,
      ConsoleLog log) {
    boolean dry = options.dryRun().isPresent();
    this.config = dry ? config.alone() : config;
    this.configs = dry ? () -> configs.get().alone() : configs;
    this.options = options;
    this.environment = dry ? Map.of() : environment;
    this.log = log;
  }

  /** Runs until it is asked to stop and the workers have drained, or another manager takes over. */
  public void run(OperatorSignals signals) throws IOException, LockHeldException {
    config.home().prepare();
    // The port must be free before the lock is, but slow things such as a last export can follow.
    try (Closeables closedLast = new Closeables();
        Closeables closedFirst = new Closeables()) {
      Injector ports =
          Wiring.of(config, this::send, closedLast, options.dryRun().orElse(Modules.EMPTY_MODULE));

      // Whatever can be wrong with the input shows here, before a running manager is disturbed.
      ClusterApi api = ports.getInstance(ClusterApi.class);
      Telemetry telemetry =
          closedLast.add(new Telemetry(environment, config.http().isPresent(), log::error));
      config.listeners(api);
      EventCounters counters = new EventCounters(telemetry.meter(), config.cluster().settings());
      closedLast.add(
          new SummaryGauges(telemetry.meter(), api, config.cluster().settings().enabled()));
      sinks.addAll(List.of(log, counters));
      sinks.addAll(options.observers());

      BooleanSupplier replaced = takeCharge(ports.getInstance(Clock.class), api, closedFirst);
      // Its last writes must come before a successor reads the workers' records.
      closedFirst.add(ports.getInstance(WorkerLauncher.class));
      serveHttp(api, telemetry, closedFirst);
      Reloader reloader = new Reloader(configs, api, log);
      Supplier<Intent> intents = () -> intent(replaced, signals, reloader);
      Intent ended = Intent.RELOAD;
      while (ended == Intent.RELOAD) {
        counters.track(config.catalog().configured().stream().map(Workload::name).toList());
        ended = manage(ports, api, intents, closedLast);
      }
    }
  }

  /**
   * Runs under one config. A reload is a new manager that adopts the workers, just as a successor
   * would.
   */
  private Intent manage(
      Injector ports, ClusterApi api, Supplier<Intent> intents, Closeables closedLast) {
    Closeables resources = new Closeables();
    Intent ended = Intent.DRAIN;
    try {
      Injector injector =
          Wiring.of(
              config,
              this::send,
              resources,
              Modules.override(options.dryRun().orElse(Modules.EMPTY_MODULE))
                  .with(new KeptPortsModule(ports)));
      listeners =
          config.listeners(api).stream()
              .<EventSink>map(listener -> resources.add(new IsolatedListener(listener, log)))
              .toList();
      ControlLoop current = injector.getInstance(ControlLoop.class);
      loop = current;
      sendAlerts(injector, api, resources);
      ended = current.run(intents);
      return ended;
    } finally {
      if (ended == Intent.RELOAD) {
        // A listener or a database that hangs must not keep the next manager waiting.
        DaemonThreads.named("reload").newThread(resources::close).start();
      } else {
        closedLast.add(resources);
      }
    }
  }

  private void send(Event event) {
    sinks.forEach(sink -> sink.accept(event));
    listeners.forEach(listener -> listener.accept(event));
  }

  private Intent intent(BooleanSupplier replaced, OperatorSignals signals, Reloader reloader) {
    if (replaced.getAsBoolean()) {
      return Intent.HAND_OVER;
    }
    if (signals.stop().getAsBoolean()) {
      return Intent.DRAIN;
    }
    Optional<Config> next =
        signals.reload().getAsBoolean() ? reloader.reload(config) : Optional.empty();
    config = next.orElse(config);
    return next.isPresent() ? Intent.RELOAD : Intent.RUN;
  }

  /** Takes the host lock, and returns what tells when a successor wants it. */
  private BooleanSupplier takeCharge(Clock clock, ClusterApi api, Closeables resources)
      throws IOException, LockHeldException {
    if (options.dryRun().isPresent()) {
      log.note("dry run: no process will be started, and the workers below are only counted");
      return () -> false;
    }
    Sessions.find();
    if (options.replace()) {
      Admission.require(config);
    }
    StateDirectory state = config.home().state();
    HostLock lock =
        resources.add(
            HostLock.acquire(
                state,
                LockHolder.manager(
                    config.file(), config.cluster().settings().enabled(), clock.now()),
                options.replace(),
                clock));
    StatusDesk desk = new StatusDesk(state);
    resources.add(new Periodic("status", STATUS_POLL, () -> desk.serve(() -> status(api))));
    return lock::handoverRequested;
  }

  private static StatusDesk.Reply status(ClusterApi api) {
    try {
      return new StatusDesk.Reply(
          api.cluster(),
          "it has no recent summary: it is starting or stopping, or no manager leads");
    } catch (StoreException e) {
      return new StatusDesk.Reply(
          Optional.empty(),
          "it is cut off from the cluster, and holds its workers: " + e.getMessage());
    }
  }

  private void sendAlerts(Injector injector, ClusterApi api, Closeables resources) {
    Clock clock = injector.getInstance(Clock.class);
    List<Webhook> webhooks =
        config.alerts().webhooks().entrySet().stream()
            .map(
                hook ->
                    resources.add(new Webhook(hook.getValue(), hook.getKey(), clock, log::error)))
            .toList();
    if (!webhooks.isEmpty()) {
      Alerter kept =
          Objects.requireNonNullElseGet(
              alerter,
              () ->
                  new Alerter(
                      injector.getInstance(ManagerIdentity.class).id(),
                      api,
                      injector.getInstance(AlertLedger.class)));
      alerter = kept;
      Duration cooldown = config.alerts().cooldown();
      resources.add(
          new Periodic(
              "alerts",
              ControlLoop.TICK,
              () ->
                  kept.look(
                      clock.now(),
                      cooldown,
                      alert -> webhooks.forEach(webhook -> webhook.accept(alert)))));
    }
  }

  private void serveHttp(ClusterApi api, Telemetry telemetry, Closeables resources)
      throws IOException {
    try {
      if (config.http().isPresent()) {
        log.note(
            "listening on "
                + Site.serve(
                    config.http().get(),
                    api,
                    () ->
                        Optional.ofNullable(loop)
                            .map(ControlLoop::sinceLastTick)
                            .orElse(Duration.ZERO),
                    telemetry,
                    resources));
      }
    } catch (IOException e) {
      if (!options.replace()) {
        throw e;
      }
      // The old manager is gone by now, and its workers matter more than the port.
      log.error(String.valueOf(e.getMessage()));
    }
  }
}
