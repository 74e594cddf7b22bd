package dev.queueautoscale.bootstrap.output;

import static dev.queueautoscale.domain.text.Figures.count;
import static dev.queueautoscale.domain.time.Seconds.text;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.bootstrap.output.LogLine.Level;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the log says of each event. One that is not listed here is not logged. */
public final class EventMessages {
  private static final int NOT_EXECUTABLE = 126;
  private static final int NOT_FOUND = 127;

  /** In place of a workload's name, for a message about the manager or its cluster. */
  private static final String MANAGER = "";

  record Message(Level level, Optional<String> workload, String text) {}

  private static final Map<Class<?>, Function<Event, Message>> MESSAGES = new HashMap<>();

  static {
    on(Event.AutoscaleManagerStarted.class, EventMessages::started);
    on(
        Event.AutoscaleManagerDraining.class,
        e -> info(MANAGER, "stopping; waiting for %s to finish", count(e.workers(), "worker")));
    on(Event.AutoscaleManagerStopped.class, EventMessages::stopped);
    on(Event.CapacityShortfallChanged.class, EventMessages::shortfall);
    on(
        Event.CoordinationLost.class,
        e ->
            warn(
                MANAGER,
                "cut off from the cluster, so holding this host's workers: %s",
                e.reason()));
    on(Event.CoordinationRecovered.class, e -> info(MANAGER, "back in the cluster"));
    on(Event.ClusterLeaderChanged.class, EventMessages::leader);
    on(Event.ClusterManagerPresenceChanged.class, EventMessages::presence);
    on(
        Event.DiscoveryHindered.class,
        e -> warn(MANAGER, "connection %s: %s", e.connection(), e.trouble()));
    on(
        Event.FaultContained.class,
        e -> error(e.workload(), "%s; going on without it", e.trouble()));
    on(
        Event.ControlsSetAside.class,
        e ->
            error(
                MANAGER,
                "%s was damaged, and is now %s; see status for any pause or pin to give again",
                e.record(),
                e.movedTo()));
    on(Event.ListenerFailed.class, e -> error(MANAGER, "%s %s", e.listener(), e.trouble()));

    on(
        Event.WorkersScaled.class,
        e -> info(e.workload(), "%s -> %s (%s)", e.from(), count(e.to(), "worker"), e.reason()));
    on(
        Event.SlaBreachPredicted.class,
        e -> warn(e.workload(), "jobs may wait %s; the SLA is %s", e.predictedWait(), e.sla()));
    on(
        Event.SlaBreached.class,
        e -> warn(e.workload(), "SLA of %s breached; a job has waited %s", e.sla(), e.oldestAge()));
    on(Event.SlaRecovered.class, e -> info(e.workload(), "back within the SLA of %s", e.sla()));
    on(
        Event.SourceLost.class,
        e -> warn(e.workload(), "can't read the queue, so holding its workers: %s", e.reason()));
    on(Event.SourceRecovered.class, e -> info(e.workload(), "the queue can be read again"));
    on(Event.TroubleNoticed.class, e -> warn(e.workload(), "%s", e.trouble()));
    on(Event.QueueDiscovered.class, e -> info(e.workload(), "discovered"));
    on(Event.QueueForgotten.class, e -> info(e.workload(), "forgotten, since it has been quiet"));
    on(Event.RestartHalted.class, EventMessages::halted);
    on(
        Event.ExclusiveLeaseLost.class,
        e ->
            warn(
                e.workload(), "stopping the exclusive worker, since this host has no lease on it"));

    on(Event.WorkerOutput.class, e -> new Message(Level.INFO, Optional.of(e.workload()), e.line()));
    on(
        Event.WorkersAdopted.class,
        e -> info(e.workload(), "adopted %s", count(e.workers(), "worker")));
    on(Event.WorkerExited.class, EventMessages::exited);
    on(
        Event.WorkerRecycled.class,
        e -> info(e.workload(), "replacing worker %s: %s", e.pid(), e.reason()));
    on(Event.WorkerOrphaned.class, EventMessages::orphaned);
    on(Event.WorkerSlowToStop.class, EventMessages::slowToStop);
    on(Event.WorkerKilled.class, EventMessages::killed);
    on(Event.WorkerTroubleFound.class, EventMessages::trouble);
    on(
        Event.StopSignalUnhandled.class,
        e ->
            warn(
                e.workload(),
                "its workers die of SIG%s, so they get it only while idle; have them finish their job and exit with 0",
                e.signal()));
    on(
        Event.WorkerLaunchFailed.class,
        e -> error(e.workload(), "can't start a worker: %s%s", e.reason(), nextStart(e.backoff())));
  }

  private EventMessages() {}

  static Optional<Message> of(Event event) {
    return Optional.ofNullable(MESSAGES.get(event.getClass())).map(each -> each.apply(event));
  }

  private static Message started(Event.AutoscaleManagerStarted e) {
    String workloads = count(e.workloads(), "workload");
    return info(MANAGER, "managing %s of %s as %s", workloads, e.clusterId(), e.managerId());
  }

  private static Message stopped(Event.AutoscaleManagerStopped e) {
    return info(
        MANAGER, e.handedOver() ? "replaced; the workers pass to the new manager" : "stopped");
  }

  private static Message shortfall(Event.CapacityShortfallChanged e) {
    // The hosts' room is no cause where a limit is lower.
    return e.takingTurns()
        ? warn(
            MANAGER,
            "the minimums and a worker for each workload with jobs don't fit, so they take turns; status names the limit")
        : info(MANAGER, "no workload waits for its turn any more");
  }

  private static Message leader(Event.ClusterLeaderChanged e) {
    return e.currentLeaderId()
        .map(id -> info(MANAGER, "%s leads the cluster", id))
        .orElse(info(MANAGER, "the cluster has no leader"));
  }

  private static Message presence(Event.ClusterManagerPresenceChanged e) {
    String changes = listed("joined", e.addedManagerIds()) + listed("left", e.removedManagerIds());
    return info(MANAGER, "%s%s", count(e.managerIds().size(), "manager"), changes);
  }

  private static Message halted(Event.RestartHalted e) {
    String text = "the restart has halted, since a new worker failed; this host keeps %s";
    return error(e.workload(), text, count(e.oldWorkersLeft(), "old worker"));
  }

  private static Message exited(Event.WorkerExited e) {
    int code = e.exitCode().orElse(-1);
    String how = e.exitCode().isPresent() ? " with code " + code : "";
    if (code == NOT_EXECUTABLE || code == NOT_FOUND) {
      how += ", so a program in its command is missing or not executable";
    }
    Level level = code == 0 ? Level.INFO : Level.WARN;
    return message(
        level, e.workload(), "worker %s exited%s%s", e.pid(), how, nextStart(e.backoff()));
  }

  private static Message orphaned(Event.WorkerOrphaned e) {
    String text =
        "worker %s died and left processes behind; they count against workers.max until they end or are killed";
    return warn(e.workload(), text, e.pid());
  }

  private static Message slowToStop(Event.WorkerSlowToStop e) {
    return info(
        e.workload(),
        "worker %s is still there %s after it was asked to stop; waiting for it",
        e.pid(),
        e.waited());
  }

  private static Message killed(Event.WorkerKilled e) {
    String text =
        switch (e.cause()) {
          case SHUTDOWN_TIMEOUT ->
              "worker %s did not stop within %s and was killed; its job may be lost";
          case MAX_JOB_SECONDS ->
              "a job of worker %s ran past workers.max_job_seconds (%s) and was killed";
          case IGNORED_STOP -> "worker %s had no job, ignored its stop for %s and was killed";
          case LEFT_BEHIND -> "what worker %s left behind was still there after %s and was killed";
          case ORDERED -> "worker %s was killed on an operator's order";
        };
    return error(e.workload(), text, e.pid(), e.waited());
  }

  private static Message trouble(Event.WorkerTroubleFound e) {
    Level level = e.trouble().kind() == Trouble.Kind.JOB_CUT ? Level.ERROR : Level.WARN;
    return message(level, e.workload(), "%s", e.trouble().text());
  }

  private static String nextStart(Duration backoff) {
    return backoff.isZero() ? "" : "; next start in " + Seconds.text(backoff);
  }

  private static String listed(String verb, List<String> ids) {
    return ids.isEmpty() ? "" : "; " + verb + ": " + String.join(", ", ids);
  }

  private static <E extends Event> void on(Class<E> type, Function<E, Message> message) {
    MESSAGES.put(type, event -> message.apply(type.cast(event)));
  }

  private static Message info(String workload, String text, Object... values) {
    return message(Level.INFO, workload, text, values);
  }

  private static Message warn(String workload, String text, Object... values) {
    return message(Level.WARN, workload, text, values);
  }

  private static Message error(String workload, String text, Object... values) {
    return message(Level.ERROR, workload, text, values);
  }

  /** Puts a value in place of each {@code %s}, and a duration as in "1.5 s". */
  private static Message message(Level level, String workload, String text, Object... values) {
    Object[] shown =
        Stream.of(values)
            .map(each -> each instanceof Duration d ? Seconds.text(d) : each)
            .toArray();
    return new Message(
        level, Optional.of(workload).filter(name -> !name.equals(MANAGER)), text.formatted(shown));
  }

  /** For a command that has no log. */
  public static EventSink printedTo(PrintWriter err) {
    return event ->
        of(event)
            .ifPresent(message -> err.println("queue-autoscale: " + Text.plain(message.text())));
  }
}
