package dev.queueautoscale.bootstrap.daemon;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.alert.Alerter;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConnectionConfig;
import dev.queueautoscale.host.session.Sessions;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.HostLock.LockHeldException;
import dev.queueautoscale.host.state.KeptOutput;
import dev.queueautoscale.host.state.LockHolder;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.otel.counter.EventCounters;
import dev.queueautoscale.otel.counter.JobCounters;
import dev.queueautoscale.otel.gauge.SummaryGauges;
import dev.queueautoscale.otel.sdk.Telemetry;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * Binds what surrounds the loop for the life of the process. It keeps only what no reload changes.
 */
final class DaemonModule extends AbstractModule {
  private final Path configFile;
  private final ClusterSettings cluster;
  private final boolean scraped;
  private final boolean startsWorkers;
  private final RunOptions options;
  private final ConsoleLog log;
  private final Closeables resources;

  DaemonModule(Config config, RunOptions options, ConsoleLog log, Closeables resources) {
    this.configFile = config.file();
    this.cluster = config.cluster().settings();
    this.scraped = config.http().isPresent();
    this.startsWorkers = config.startsWorkers();
    this.options = options;
    this.log = log;
    this.resources = resources;
  }

  @Override
  protected void configure() {
    bind(RunOptions.class).toInstance(options);
    bind(ConsoleLog.class).toInstance(log);
    bind(Closeables.class).toInstance(resources);
    bind(OpenSources.Opener.class).toInstance(ConnectionConfig::open);
    bind(EventSink.class).to(EventBus.class);
  }

  @Provides
  @Singleton
  HostLock lock(StateDirectory state, Clock clock) throws IOException, LockHeldException {
    // A host that can't run workers must find that out before it takes them over.
    if (startsWorkers) {
      Sessions.find();
    }
    LockHolder me = LockHolder.manager(configFile, cluster.enabled(), clock.now());
    return resources.add(HostLock.acquire(state, me, options.replace(), clock));
  }

  @Provides
  @Singleton
  Telemetry telemetry(ClusterApi api) {
    Map<String, String> environment = options.dryRun() ? Map.of() : options.environment();
    Telemetry telemetry = resources.add(new Telemetry(environment, scraped, log::error));
    resources.add(new SummaryGauges(telemetry.meter(), api, cluster.enabled()));
    telemetry.showWaits(resources.add(new JobCounters(telemetry.meter(), api))::waits);
    return telemetry;
  }

  @Provides
  @Singleton
  KeptOutput keptOutput(StateDirectory state) {
    KeptOutput kept = resources.add(new KeptOutput(state, new WallClock()));
    if (!options.dryRun()) {
      resources.add(new Periodic("output", Daemon.POLL, kept::write));
    }
    return kept;
  }

  @Provides
  @Singleton
  EventCounters counters(Telemetry telemetry) {
    return new EventCounters(telemetry.meter(), cluster);
  }

  @Provides
  @Singleton
  Alerter alerter(ManagerIdentity me, ClusterApi api, AlertLedger ledger) {
    return new Alerter(me.id(), api, ledger);
  }
}
