package dev.queueautoscale.bootstrap.remote;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.config.AppHome;
import dev.queueautoscale.config.ClusterConfig;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.state.FileRequest;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.LockHolder;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * An app's managers, as another process reaches them: through Redis in a cluster, else the state
 * directory.
 */
public final class Remote implements AutoCloseable {
  private static final Duration STATUS_TIMEOUT = ofSeconds(10);

  /** Checking a config may start programs and reach Redis. */
  private static final Duration RELOAD_TIMEOUT = ofSeconds(60);

  private final AppHome home;
  private final ClusterConfig cluster;
  private final EventSink events;

  private final Optional<CoordinationStore> shared;

  public Remote(AppHome home, ClusterConfig cluster, EventSink events) {
    this.events = events;
    this.home = home;
    this.cluster = cluster;
    this.shared =
        cluster.settings().enabled() ? Optional.of(cluster.sharedStore()) : Optional.empty();
  }

  /** Fails with the reason if no manager is there to give one. */
  public ClusterSummary summary() throws IOException {
    if (shared.isEmpty()) {
      return askThisHost(home);
    }
    String none =
        "no manager of %s has published a summary to %s lately"
            .formatted(home.app(), cluster.redis().orElseThrow());
    return shared.get().summary().orElseThrow(() -> new IOException(none));
  }

  public Optional<ClusterSummary> summaryIfAny() {
    try {
      return Optional.of(summary());
    } catch (IOException | StoreException e) {
      return Optional.empty();
    }
  }

  /**
   * Those of the cluster. A manager that is alone, or shuts down as the last, is asked for its own.
   */
  public List<LiveWorker> workers() throws IOException {
    List<LiveWorker> workers = new ArrayList<>();
    boolean local =
        shared.isEmpty() || (summaryIfAny().isEmpty() && HostLock.holder(home.state()).isPresent());
    if (local) {
      String manager = runningManager(home);
      FileRequest.Workers own =
          FileRequest.workers(home.state())
              .ask(STATUS_TIMEOUT, new SystemClock())
              .orElseThrow(() -> new IOException(manager + " does not answer"));
      own.workers()
          .forEach(
              worker -> workers.add(new LiveWorker(own.managerId(), own.host(), own.at(), worker)));
      return workers;
    }
    ClusterSummary summary = summary();
    for (ManagerSummary manager : summary.managers()) {
      manager
          .workers()
          .forEach(
              worker ->
                  workers.add(
                      new LiveWorker(
                          manager.managerId(), manager.host(), summary.generatedAt(), worker)));
    }
    return workers;
  }

  public Controls order(BiFunction<Controls, Instant, Controls> change) throws IOException {
    // An order written to a file that a clustered manager never reads would seem to have worked.
    if (shared.isEmpty()
        && HostLock.holder(home.prepare()).filter(LockHolder::clustered).isPresent()) {
      throw new BadInputException(
          "this host's manager is in a cluster; set QUEUE_AUTOSCALE_CLUSTER_ENABLED=true here too");
    }
    try (ControlStore store = cluster.controls(home.state(), events)) {
      return store.update((controls, now) -> change.apply(controls.at(now), now));
    } catch (StoreException e) {
      throw new IOException(e.getMessage() + "; the order was not confirmed", e);
    }
  }

  public static ClusterSummary askThisHost(AppHome home) throws IOException {
    String manager = runningManager(home);
    FileRequest.Status reply =
        FileRequest.status(home.state())
            .ask(STATUS_TIMEOUT, new SystemClock())
            .orElseThrow(() -> new IOException(manager + " does not answer"));
    return reply
        .summary()
        .orElseThrow(() -> new IOException(manager + " is running, but " + reply.problem()));
  }

  /** Has this host's manager read its config again, and returns why it was rejected, if it was. */
  public static Optional<String> reloadThisHost(AppHome home) throws IOException {
    String silent =
        runningManager(home) + " has not answered within " + Seconds.text(RELOAD_TIMEOUT);
    return FileRequest.reload(home.state())
        .ask(RELOAD_TIMEOUT, new SystemClock())
        .orElseThrow(() -> new IOException(silent + "; see its log"))
        .rejection();
  }

  /** Names this host's manager, or fails if there is none. */
  private static String runningManager(AppHome home) throws IOException {
    String none =
        "no manager of %s is running on this host for this user (looked in %s)"
            .formatted(home.app(), home.state().path());
    LockHolder holder = HostLock.holder(home.state()).orElseThrow(() -> new IOException(none));
    if (holder.guard()) {
      throw new IOException(
          "the manager of %s died, and its guard (pid %s) is waiting for the workers to stop; start it again with run"
              .formatted(home.app(), holder.pid()));
    }
    return "the manager (" + holder.describe() + ")";
  }

  @Override
  public void close() {
    shared.ifPresent(CoordinationStore::close);
  }
}
