package dev.queueautoscale.bootstrap.output;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What the log says of each event that it mentions. */
final class EventMessages {
  private static final int NOT_EXECUTABLE = 126;
  private static final int NOT_FOUND = 127;

  enum Level {
    INFO,
    WARN,
    ERROR
  }

  /** The workload is empty for a line about none. */
  record Line(Level level, String workload, String message) {}

  private static final Map<Class<?>, Function<Event, Line>> LINES = new HashMap<>();

  static {
    ofTheManager();
    ofWorkloads();
    ofWorkers();
  }

  private EventMessages() {}

  static Optional<Line> of(Event event) {
    return Optional.ofNullable(LINES.get(event.getClass())).map(wording -> wording.apply(event));
  }

  private static void ofTheManager() {
    on(
        Event.AutoscaleManagerStarted.class,
        e ->
            info(
                "",
                "managing "
                    + Figures.count(e.workloads(), "workload")
                    + " of "
                    + e.clusterId()
                    + " as "
                    + e.managerId()));
    on(
        Event.AutoscaleManagerDraining.class,
        e ->
            info(
                "",
                "stopping; waiting for " + Figures.count(e.workers(), "worker") + " to finish"));
    on(
        Event.AutoscaleManagerStopped.class,
        e ->
            info("", e.handedOver() ? "replaced; the workers pass to the new manager" : "stopped"));
    on(
        Event.CapacityShortfallChanged.class,
        e ->
            new Line(
                e.takingTurns() ? Level.WARN : Level.INFO,
                "",
                e.takingTurns()
                    ? "the minimums don't fit in room for "
                        + Figures.count(e.capacity(), "worker")
                        + "; workloads with jobs come first and take turns"
                    : "the minimums fit again"));
    on(
        Event.CoordinationLost.class,
        e -> warn("", "cut off from the cluster, so holding this host's workers: " + e.reason()));
    on(Event.CoordinationRecovered.class, e -> info("", "back in the cluster"));
    on(
        Event.ClusterLeaderChanged.class,
        e ->
            info(
                "",
                e.currentLeaderId()
                    .map(id -> id + " leads the cluster")
                    .orElse("the cluster has no leader")));
    on(
        Event.ClusterManagerPresenceChanged.class,
        e ->
            info(
                "",
                Figures.count(e.managerIds().size(), "manager")
                    + listed("joined", e.addedManagerIds())
                    + listed("left", e.removedManagerIds())));
    on(
        Event.DiscoveryHindered.class,
        e -> warn("", "connection " + e.connection() + ": " + e.trouble()));
    on(Event.ListenerFailed.class, e -> error("", e.listener() + " " + e.trouble()));
  }

  private static void ofWorkloads() {
    on(
        Event.WorkersScaled.class,
        e ->
            info(
                e.workload(),
                e.from() + " -> " + Figures.count(e.to(), "worker") + " (" + e.reason() + ")"));
    on(
        Event.SlaBreachPredicted.class,
        e ->
            warn(
                e.workload(),
                "jobs may wait "
                    + Seconds.text(e.predictedWait())
                    + "; the SLA is "
                    + Seconds.text(e.sla())));
    on(
        Event.SlaBreached.class,
        e ->
            warn(
                e.workload(),
                "SLA of "
                    + Seconds.text(e.sla())
                    + " breached; a job has waited "
                    + Seconds.text(e.oldestAge())));
    on(
        Event.SlaRecovered.class,
        e -> info(e.workload(), "back within the SLA of " + Seconds.text(e.sla())));
    on(
        Event.SourceLost.class,
        e -> warn(e.workload(), "can't read the queue, so holding its workers: " + e.reason()));
    on(Event.SourceRecovered.class, e -> info(e.workload(), "the queue can be read again"));
    on(Event.QueueDiscovered.class, e -> info(e.workload(), "discovered"));
    on(Event.QueueForgotten.class, e -> info(e.workload(), "forgotten, since it has been quiet"));
    on(
        Event.RestartHalted.class,
        e ->
            error(
                e.workload(),
                "the restart has halted, since a new worker failed; this host keeps "
                    + Figures.count(e.oldWorkersLeft(), "old worker")));
    on(
        Event.ExclusiveLeaseLost.class,
        e ->
            warn(
                e.workload(), "stopping the exclusive worker, since this host has no lease on it"));
  }

  private static void ofWorkers() {
    on(
        Event.WorkersAdopted.class,
        e -> info(e.workload(), "adopted " + Figures.count(e.workers(), "worker")));
    on(Event.WorkerExited.class, EventMessages::exited);
    on(
        Event.WorkerRecycled.class,
        e -> info(e.workload(), "replacing worker " + e.pid() + ": " + e.reason()));
    on(
        Event.WorkerOrphaned.class,
        e ->
            warn(
                e.workload(),
                "worker "
                    + e.pid()
                    + " died and left processes behind; they count against workers.max until they end or the shutdown timeout passes"));
    on(
        Event.WorkerSlowToStop.class,
        e ->
            info(
                e.workload(),
                "worker "
                    + e.pid()
                    + " is still there "
                    + Seconds.text(e.waited())
                    + " after it was asked to stop; waiting up to "
                    + Seconds.text(e.timeout())
                    + " (if it has no job and its command is a script, end that with exec)"));
    on(
        Event.WorkerKilled.class,
        e ->
            error(
                e.workload(),
                "worker "
                    + e.pid()
                    + " did not stop within "
                    + Seconds.text(e.waited())
                    + " and was killed; its job may be lost"));
    on(
        Event.WorkerLaunchFailed.class,
        e -> error(e.workload(), "can't start a worker: " + e.reason() + nextStart(e.backoff())));
  }

  private static Line exited(Event.WorkerExited event) {
    int code = event.exitCode().orElse(-1);
    String hint =
        code == NOT_EXECUTABLE || code == NOT_FOUND
            ? ", so a program in its command is missing or not executable"
            : "";
    return new Line(
        code == 0 ? Level.INFO : Level.WARN,
        event.workload(),
        "worker "
            + event.pid()
            + " exited"
            + (event.exitCode().isPresent() ? " with code " + code : "")
            + hint
            + nextStart(event.backoff()));
  }

  private static String nextStart(Duration backoff) {
    return backoff.isZero() ? "" : "; next start in " + Seconds.text(backoff);
  }

  private static String listed(String verb, List<String> ids) {
    return ids.isEmpty() ? "" : "; " + verb + ": " + String.join(", ", ids);
  }

  private static <E extends Event> void on(Class<E> type, Function<E, Line> wording) {
    LINES.put(type, event -> wording.apply(type.cast(event)));
  }

  private static Line info(String workload, String message) {
    return new Line(Level.INFO, workload, message);
  }

  private static Line warn(String workload, String message) {
    return new Line(Level.WARN, workload, message);
  }

  private static Line error(String workload, String message) {
    return new Line(Level.ERROR, workload, message);
  }
}
