package dev.queueautoscale.bootstrap.output;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operator's log: a line per change, and none for a tick that changes nothing. */
public final class ConsoleLog implements EventSink {
  private static final int NOT_EXECUTABLE = 126;
  private static final int NOT_FOUND = 127;

  private record Wording<E extends Event>(Class<E> type, String level, Function<E, String> text) {
    String of(Event event) {
      return level + " " + text.apply(type.cast(event));
    }
  }

  private static final Map<Class<?>, Wording<?>> WORDINGS =
      Stream.<Wording<?>>of(
              info(
                  Event.AutoscaleManagerStarted.class,
                  e ->
                      "managing "
                          + Figures.count(e.workloads(), "workload")
                          + " of "
                          + e.clusterId()
                          + " as "
                          + e.managerId()),
              info(
                  Event.AutoscaleManagerDraining.class,
                  e ->
                      "stopping; waiting for "
                          + Figures.count(e.workers(), "worker")
                          + " to finish"),
              info(
                  Event.AutoscaleManagerStopped.class,
                  e ->
                      e.handedOver() ? "replaced; the workers pass to the new manager" : "stopped"),
              info(
                  Event.WorkersAdopted.class,
                  e -> e.workload() + ": adopted " + Figures.count(e.workers(), "worker")),
              info(
                  Event.WorkersScaled.class,
                  e ->
                      e.workload()
                          + ": "
                          + e.from()
                          + " -> "
                          + Figures.count(e.to(), "worker")
                          + " ("
                          + e.reason()
                          + ")"),
              warn(
                  Event.SlaBreachPredicted.class,
                  e ->
                      e.workload()
                          + ": jobs may wait "
                          + Seconds.text(e.predictedWait())
                          + "; the SLA is "
                          + Seconds.text(e.sla())),
              warn(
                  Event.SlaBreached.class,
                  e ->
                      e.workload()
                          + ": SLA of "
                          + Seconds.text(e.sla())
                          + " breached; a job has waited "
                          + Seconds.text(e.oldestAge())),
              info(
                  Event.SlaRecovered.class,
                  e -> e.workload() + ": back within the SLA of " + Seconds.text(e.sla())),
              warn(
                  Event.CapacityShortfallChanged.class,
                  e ->
                      e.takingTurns()
                          ? "the minimums don't fit in room for "
                              + Figures.count(e.capacity(), "worker")
                              + "; workloads with jobs come first and take turns"
                          : "the minimums fit again"),
              warn(
                  Event.SourceLost.class,
                  e ->
                      e.workload()
                          + ": can't read the queue, so holding its workers: "
                          + e.reason()),
              info(
                  Event.SourceRecovered.class, e -> e.workload() + ": the queue can be read again"),
              warn(
                  Event.CoordinationLost.class,
                  e -> "cut off from the cluster, so holding this host's workers: " + e.reason()),
              info(Event.CoordinationRecovered.class, e -> "back in the cluster"),
              warn(Event.WorkerExited.class, ConsoleLog::exited),
              warn(
                  Event.WorkerOrphaned.class,
                  e ->
                      e.workload()
                          + ": worker "
                          + e.pid()
                          + " died and left processes behind; they count against workers.max until they end or the shutdown timeout passes"),
              info(
                  Event.WorkerSlowToStop.class,
                  e ->
                      e.workload()
                          + ": worker "
                          + e.pid()
                          + " is still there "
                          + Seconds.text(e.waited())
                          + " after it was asked to stop; waiting up to "
                          + Seconds.text(e.timeout())
                          + " (if it has no job and its command is a script, end that with exec)"),
              error(
                  Event.WorkerKilled.class,
                  e ->
                      e.workload()
                          + ": worker "
                          + e.pid()
                          + " did not stop within "
                          + Seconds.text(e.waited())
                          + " and was killed; its job may be lost"),
              error(
                  Event.WorkerLaunchFailed.class,
                  e ->
                      e.workload()
                          + ": can't start a worker: "
                          + e.reason()
                          + nextStart(e.backoff())),
              warn(
                  Event.ExclusiveLeaseLost.class,
                  e ->
                      e.workload()
                          + ": stopping the exclusive worker, since this host has no lease on it"),
              info(
                  Event.ClusterLeaderChanged.class,
                  e ->
                      e.currentLeaderId()
                          .map(id -> id + " leads the cluster")
                          .orElse("the cluster has no leader")),
              info(
                  Event.ClusterManagerPresenceChanged.class,
                  e ->
                      Figures.count(e.managerIds().size(), "manager")
                          + listed("joined", e.addedManagerIds())
                          + listed("left", e.removedManagerIds())),
              error(Event.ListenerFailed.class, e -> e.listener() + " " + e.trouble()))
          .collect(Collectors.toMap(Wording::type, wording -> wording));

  private final Consumer<String> out;
  private final InstantSource wallClock;

  public ConsoleLog(Consumer<String> out, InstantSource wallClock) {
    this.out = out;
    this.wallClock = wallClock;
  }

  @Override
  public void accept(Event event) {
    Wording<?> wording = WORDINGS.get(event.getClass());
    if (event instanceof Event.WorkerOutput output) {
      write("[" + output.workload() + " " + output.pid() + "] " + output.line());
    } else if (event instanceof Event.WorkerExited exited && exited.exitCode().orElse(-1) == 0) {
      note(exited(exited));
    } else if (wording != null) {
      write(Text.plain(wording.of(event)));
    }
  }

  public void note(String message) {
    write("INFO  " + message);
  }

  public void error(String message) {
    write("ERROR " + message);
  }

  private void write(String line) {
    out.accept(wallClock.instant().truncatedTo(ChronoUnit.SECONDS) + " " + line);
  }

  private static String exited(Event.WorkerExited event) {
    int code = event.exitCode().orElse(0);
    String hint =
        code == NOT_EXECUTABLE || code == NOT_FOUND
            ? ", so a program in its command is missing or not executable"
            : "";
    return event.workload()
        + ": worker "
        + event.pid()
        + " exited"
        + (event.exitCode().isPresent() ? " with code " + code : "")
        + hint
        + nextStart(event.backoff());
  }

  private static String nextStart(Duration backoff) {
    return backoff.isZero() ? "" : "; next start in " + Seconds.text(backoff);
  }

  private static String listed(String verb, List<String> ids) {
    return ids.isEmpty() ? "" : "; " + verb + ": " + String.join(", ", ids);
  }

  private static <E extends Event> Wording<E> info(Class<E> type, Function<E, String> text) {
    return new Wording<>(type, "INFO ", text);
  }

  private static <E extends Event> Wording<E> warn(Class<E> type, Function<E, String> text) {
    return new Wording<>(type, "WARN ", text);
  }

  private static <E extends Event> Wording<E> error(Class<E> type, Function<E, String> text) {
    return new Wording<>(type, "ERROR", text);
  }
}
