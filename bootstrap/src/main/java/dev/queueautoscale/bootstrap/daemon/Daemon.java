package dev.queueautoscale.bootstrap.daemon;

import static java.time.Duration.ofMillis;

import com.google.inject.Guice;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.HistoryStore;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.ControlLoop.Intent;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.bootstrap.wiring.PortsModule;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.HttpConfig;
import dev.queueautoscale.config.check.Admission;
import dev.queueautoscale.host.state.FileRequest;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.otel.sdk.Telemetry;
import dev.queueautoscale.sql.history.SqliteHistory;
import dev.queueautoscale.web.api.Routes;
import dev.queueautoscale.web.http.WebServer.Route;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Runs a manager with all that surrounds it: the host lock, reloads, telemetry and HTTP. The lock
 * and the loop come from providers, since they may be made only once the config has proved sound.
 */
public record Daemon(
    RunOptions options,
    Reloader reloader,
    Provider<LockKeeper> hostLock,
    Provider<ControlLoop> loop,
    Provider<ManagerIdentity> identity,
    Clock clock,
    ClusterApi api,
    Telemetry telemetry,
    ConsoleLog log,
    Closeables resources) {
  /** How often the state directory is looked at for other processes' requests. */
  static final Duration POLL = ofMillis(250);

  @Inject
  public Daemon {}

  /**
   * Runs until it is asked to stop and the workers have drained, or another manager takes over.
   *
   * @param overrides bindings that replace the real ones, as a dry run's do
   */
  public static void run(Config config, RunOptions options, ConsoleLog log, Module overrides)
      throws IOException {
    config.home().prepare();
    try (Closeables resources = new Closeables()) {
      Module ports = new PortsModule(config.home(), config.cluster(), resources);
      Module daemon = new DaemonModule(config, options, log, resources);
      Guice.createInjector(Modules.override(ports, daemon).with(overrides))
          .getInstance(Daemon.class)
          .run(config);
    }
  }

  /**
   * Things close in reverse: the port and the workers' records before the lock, slow things after.
   */
  private void run(Config config) throws IOException {
    // Whatever can be wrong with the input shows here, before a running manager is disturbed.
    ConfigServices services = resources.add(reloader).prepare(config);
    if (options.replace()) {
      Admission.require(config);
    }
    Optional<LockKeeper> lock = options.dryRun() ? Optional.empty() : Optional.of(hostLock.get());
    reloader.apply(services, Runnable::run);
    ControlLoop running = loop.get();
    if (lock.isPresent()) {
      config.rootWarning().ifPresent(log::warn);
      watch(config.home().state(), lock.get(), running);
    } else {
      log.note("dry run: no process will be started, and the workers below are only counted");
      resources.add(new Periodic("reload", POLL, this::reloadIfSignalled));
    }
    History history = record(config);
    if (config.http().isPresent()) {
      serveHttp(config.http().get(), routes(running, history));
    }
    running.run(() -> intent(lock));
  }

  private History record(Config config) {
    Path state = config.home().state().path();
    HistoryStore store =
        options.dryRun() || config.history().keepDays() == 0
            ? SqliteHistory.inMemory(state)
            : SqliteHistory.writing(state, config.history(), log::warn);
    return Recording.start(identity.get().id(), api, store, log, resources);
  }

  private Intent intent(Optional<LockKeeper> lock) {
    reloader.swapIfDue();
    if (options.signals().handOver().getAsBoolean()
        || lock.filter(LockKeeper::handoverRequested).isPresent()) {
      return Intent.HAND_OVER;
    }
    boolean stop =
        options.signals().stop().getAsBoolean() || lock.filter(LockKeeper::lost).isPresent();
    return stop ? Intent.DRAIN : Intent.RUN;
  }

  private void watch(StateDirectory state, LockKeeper lock, ControlLoop running) {
    FileRequest<FileRequest.Status> status = FileRequest.status(state);
    FileRequest<FileRequest.Reload> reload = FileRequest.reload(state);
    resources.add(new Periodic("lock", POLL, lock));
    FileRequest<FileRequest.Workers> workers = FileRequest.workers(state);
    ManagerIdentity me = identity.get();
    resources.add(
        new Periodic(
            "status",
            POLL,
            () -> {
              workers.serve(
                  () ->
                      new FileRequest.Workers(me.id(), me.host(), clock.now(), running.workers()));
              status.serve(this::status);
            }));
    resources.add(
        new Periodic(
            "reload",
            POLL,
            () -> {
              reloadIfSignalled();
              reload.serve(() -> new FileRequest.Reload(reloader.reload()));
            }));
  }

  private void reloadIfSignalled() {
    if (options.signals().reload().getAsBoolean()) {
      reloader.reload();
    }
  }

  private FileRequest.Status status() {
    try {
      return new FileRequest.Status(
          api.cluster(),
          "it has no recent summary: it is starting or stopping, or no manager leads");
    } catch (StoreException e) {
      return new FileRequest.Status(
          Optional.empty(),
          "it is cut off from the cluster, and holds its workers: " + e.getMessage());
    }
  }

  private Map<String, Route> routes(ControlLoop running, History history) {
    Map<String, Route> routes =
        new HashMap<>(HttpEndpoints.dashboard(api, history, options.dryRun(), resources));
    routes.putAll(Routes.of(api, running::sinceLastTick, telemetry::writePrometheusText));
    return routes;
  }

  private void serveHttp(HttpConfig http, Map<String, Route> routes) throws IOException {
    try {
      log.note("listening on " + HttpEndpoints.listen(http, routes, resources));
    } catch (IOException e) {
      if (options.dryRun() && http.listen().getPort() != 0) {
        // It may be trying a new config beside the real manager.
        log.note("http.listen is in use, so the dry run takes another port");
        serveHttp(http.onAnyPort(), routes);
        return;
      }
      if (!options.replace()) {
        throw e;
      }
      // The old manager is gone by now, and its workers matter more than the port.
      log.error(String.valueOf(e.getMessage()));
    }
  }
}
