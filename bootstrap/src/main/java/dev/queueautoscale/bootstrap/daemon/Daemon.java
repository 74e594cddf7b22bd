package dev.queueautoscale.bootstrap.daemon;

import static java.time.Duration.ofMillis;

import com.google.inject.Injector;
import com.google.inject.Module;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.IsolatedListener;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.Intent;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.config.Config;
import dev.queueautoscale.bootstrap.config.HttpConfig;
import dev.queueautoscale.bootstrap.input.BadInputException;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.output.PublicJson;
import dev.queueautoscale.bootstrap.recording.Recorder;
import dev.queueautoscale.bootstrap.telemetry.Telemetry;
import dev.queueautoscale.bootstrap.wiring.Adapters;
import dev.queueautoscale.bootstrap.wiring.Admission;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.bootstrap.wiring.DryRunModule;
import dev.queueautoscale.bootstrap.wiring.Wiring;
import dev.queueautoscale.host.session.Sessions;
import dev.queueautoscale.host.state.Holder;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.LockHeldException;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.state.StatusDesk;
import dev.queueautoscale.otel.counter.EventCounters;
import dev.queueautoscale.otel.gauge.SummaryGauges;
import dev.queueautoscale.web.api.Routes;
import dev.queueautoscale.web.http.Route;
import dev.queueautoscale.web.http.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Runs a manager with all that surrounds it: log, recording, listeners, telemetry and HTTP. */
public final class Daemon {
  private static final Duration STATUS_POLL = ofMillis(100);

  /** How to run. */
  public record Options(boolean replace, boolean dryRun, Optional<Path> record) {}

  private final Config config;
  private final Options options;
  private final Map<String, String> environment;
  private final ConsoleLog log;
  private final List<EventSink> sinks = new ArrayList<>();

  public Daemon(Config config, Options options, Map<String, String> environment, ConsoleLog log) {
    this.config = options.dryRun() ? config.alone() : config;
    this.options = options;
    this.environment = environment;
    this.log = log;
  }

  /** Runs until {@code stopRequested} has drained the workers, or another manager takes over. */
  public void run(BooleanSupplier stopRequested) throws IOException, LockHeldException {
    StateDirectory state = config.home().prepare();
    // The port must be free before the lock is, but slow things such as a last export can follow.
    try (Closeables closedLast = new Closeables();
        Closeables closedFirst = new Closeables()) {
      Module[] overrides = options.dryRun() ? new Module[] {new DryRunModule()} : new Module[0];
      Injector injector =
          Wiring.of(
              config, event -> sinks.forEach(sink -> sink.accept(event)), closedLast, overrides);
      // Whatever can be wrong with the input shows here, before a running manager is disturbed.
      ClusterApi api = injector.getInstance(ClusterApi.class);
      Telemetry telemetry =
          closedLast.add(
              new Telemetry(
                  options.dryRun() ? Map.of() : environment,
                  config.http().isPresent(),
                  log::error));
      connectSinks(api, telemetry, closedLast);

      BooleanSupplier replaced = () -> false;
      if (options.dryRun()) {
        log.note("dry run: no process will be started, and the workers below are only counted");
      } else {
        Sessions.find();
        refuseIfUnwelcome();
        Clock clock = injector.getInstance(Clock.class);
        replaced =
            closedFirst.add(
                    HostLock.acquire(
                        state,
                        Holder.manager(config.file(), clock.now()),
                        options.replace(),
                        clock))
                ::handoverRequested;
        serveStatus(new StatusDesk(state), api, closedFirst);
      }
      ControlLoop loop = injector.getInstance(ControlLoop.class);
      serveHttp(
          Routes.of(api, loop::sinceLastTick, telemetry::prometheusText, PublicJson::of),
          closedFirst);
      loop.run(intents(replaced, stopRequested));
    }
  }

  private void refuseIfUnwelcome() throws IOException {
    if (options.replace() && config.cluster().settings().enabled()) {
      try (CoordinationStore store = Adapters.sharedStore(config.cluster())) {
        Optional<String> objection = Admission.objection(config, store.roster());
        if (objection.isPresent()) {
          throw new BadInputException(objection.get());
        }
      } catch (StoreException e) {
        // The new manager will hold the workers, just as the old one does.
      }
    }
  }

  private static Supplier<Intent> intents(BooleanSupplier replaced, BooleanSupplier stopRequested) {
    return () -> {
      if (replaced.getAsBoolean()) {
        return Intent.HAND_OVER;
      }
      return stopRequested.getAsBoolean() ? Intent.DRAIN : Intent.RUN;
    };
  }

  private void connectSinks(ClusterApi api, Telemetry telemetry, Closeables resources) {
    ClusterSettings cluster = config.cluster().settings();
    sinks.add(log);
    options.record().ifPresent(file -> sinks.add(resources.add(new Recorder(file, log))));
    sinks.add(
        new EventCounters(
            telemetry.meter(), cluster, config.workloads().stream().map(Workload::name).toList()));
    resources.add(new SummaryGauges(telemetry.meter(), api, cluster.enabled()));
    Listeners.build(config, api)
        .forEach(listener -> sinks.add(resources.add(new IsolatedListener(listener, log))));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // it runs until the executor is shut down
  private static void serveStatus(StatusDesk desk, ClusterApi api, Closeables resources) {
    ScheduledExecutorService thread =
        Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("status"));
    resources.<AutoCloseable>add(thread::shutdownNow);
    thread.scheduleWithFixedDelay(
        () -> desk.serve(() -> status(api)), 0, STATUS_POLL.toMillis(), TimeUnit.MILLISECONDS);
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

  private void serveHttp(Map<String, Route> routes, Closeables resources) throws IOException {
    if (config.http().isEmpty()) {
      return;
    }
    HttpConfig http = config.http().get();
    try {
      log.note(
          "listening on http://"
              + http.listen().getHostString()
              + ":"
              + resources.add(new WebServer(http.listen(), http.token(), routes)).port());
    } catch (IOException e) {
      String problem = "can't listen on " + http + ": " + e.getMessage() + "; change http.listen";
      if (!options.replace()) {
        throw new IOException(problem, e);
      }
      // The old manager is gone by now, and its workers matter more than the port.
      log.error(problem);
    }
  }
}
