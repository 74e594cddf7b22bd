package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.plan.WorkerStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A worker, and what its pool has noted about it. */
final class Worker {
  private static final Duration PORTS_LOOKED_UP_EVERY = ofSeconds(3);

  /** A status that is this much older than a worker is that of an earlier process with its pid. */
  private static final Duration CLOCK_DOUBT = ofSeconds(60);

  /** Things that are said or done once in a worker's life. */
  enum Once {
    KILLED,
    ORPHANED,
    SLOW_TO_STOP,
    BOOT_TIMED,
    WEIGHED,
    RECYCLED
  }

  final WorkerProcess process;
  final int slot;
  final Activity activity;
  final LastOutput lastOutput = new LastOutput();
  private final Set<Once> done = EnumSet.noneOf(Once.class);
  private List<WorkerStatus> statuses = List.of();
  private Instant statusesAt = Instant.MIN;
  private Set<Integer> ports = Set.of();
  private Set<Integer> popPorts = Set.of();
  private StopAdvice.LastPop lastPop = StopAdvice.LastPop.UNKNOWN;
  private Instant portsDue = Instant.MIN;
  private Optional<Instant> stopWantedAt = Optional.empty();
  private Optional<Instant> closedSince = Optional.empty();
  private Optional<Instant> killAt = Optional.empty();

  Worker(WorkerProcess process, int slot, boolean adopted, Instant now) {
    this.process = process;
    this.slot = slot;
    this.activity = new Activity(process.startedAt(), adopted, now);
    if (adopted) {
      done.add(Once.BOOT_TIMED);
    }
  }

  /** One whose signal is held back counts as draining. */
  WorkerState state() {
    return awaitsSignal()
        ? new WorkerState.Draining(stopWantedAt.orElseThrow(), true)
        : process.state();
  }

  boolean running() {
    return stopWantedAt.isEmpty() && process.state() instanceof WorkerState.Running;
  }

  void wantStop(Instant now) {
    stopWantedAt = stopWantedAt.or(() -> Optional.of(now));
  }

  boolean awaitsSignal() {
    return stopWantedAt.isPresent() && process.state() instanceof WorkerState.Running;
  }

  /**
   * Since when it has been seen to take no further job, which can be long after it began to drain.
   */
  Optional<Instant> closedSince(Instant now) {
    boolean closed = process.state() instanceof WorkerState.Draining && !process.awaitsSafeMoment();
    closedSince = closed ? closedSince.or(() -> Optional.of(now)) : Optional.empty();
    return closedSince;
  }

  boolean is(WorkerReport.State state) {
    return activity.state() == state;
  }

  boolean is(WorkerStatus.Role role) {
    return statuses.stream().anyMatch(each -> each.role() == role);
  }

  Duration age(Instant now) {
    return Duration.between(process.startedAt(), now);
  }

  /** True only the first time. */
  boolean first(Once thing) {
    return done.add(thing);
  }

  boolean was(Once thing) {
    return done.contains(thing);
  }

  WorkerUsage usage(Instant bootedIfBefore) {
    return new WorkerUsage(
        process.workload(), !process.startedAt().isAfter(bootedIfBefore), process.usage());
  }

  /**
   * Picks its own out of what the stores say of a host's workers. They stand through a slow read.
   */
  List<WorkerStatus> statuses(WorkerStatuses all, boolean fresh, Instant now) {
    if (fresh) {
      statuses = new ArrayList<>(all.ofProcesses(process.pids()));
      statuses.removeIf(
          each ->
              each.readyAt()
                  .filter(at -> at.plus(CLOCK_DOUBT).isBefore(process.startedAt()))
                  .isPresent());
      statuses.addAll(byConnection(all, now));
      statusesAt = now;
      popPorts = all.popPorts();
      if (is(WorkerStatus.Role.KEEPS_LAST_POP) || is(WorkerStatus.Role.DROPS_LAST_POP)) {
        lastPop =
            is(WorkerStatus.Role.KEEPS_LAST_POP)
                ? StopAdvice.LastPop.KEPT
                : StopAdvice.LastPop.DROPPED;
      }
    } else if (now.isAfter(statusesAt.plus(QueueView.REMEMBERED))) {
      statuses = List.of();
    }
    return statuses;
  }

  private List<WorkerStatus> byConnection(WorkerStatuses all, Instant now) {
    if (all.hasConnectionsOf(process.workload())
        && all.ofPorts(ports).isEmpty()
        && !now.isBefore(portsDue)) {
      ports = process.ports();
      portsDue = now.plus(ports.isEmpty() ? Duration.ZERO : PORTS_LOOKED_UP_EVERY);
    }
    return all.ofPorts(ports);
  }

  /**
   * How long it took to boot, once. An answer that can't be right comes of a clock that was set.
   */
  Optional<Duration> newlyTimedBoot(Instant now) {
    return statuses.stream()
        .flatMap(each -> each.readyAt().stream())
        .min(Comparator.naturalOrder())
        .filter(readyAt -> first(Once.BOOT_TIMED))
        .filter(readyAt -> readyAt.isAfter(process.startedAt()) && !readyAt.isAfter(now))
        .map(this::age);
  }

  /** The {@code killAt} is when its shutdown timeout runs out. */
  void adviseStop(Optional<Instant> killAt, boolean poolEnds, boolean blind) {
    this.killAt = killAt;
    process.advise(
        new StopAdvice(is(WorkerReport.State.BUSY), killAt, poolEnds, blind, lastPop, popPorts));
  }

  boolean isKilledBy(Instant then) {
    return killAt.filter(at -> !at.isAfter(then)).isPresent();
  }

  boolean dropsLastPop() {
    return lastPop == StopAdvice.LastPop.DROPPED;
  }

  WorkerReport report() {
    WorkerReport.State shown = activity.state();
    Instant since = activity.since();
    if (state() instanceof WorkerState.Draining draining) {
      shown = WorkerReport.State.DRAINING;
      since = draining.since();
    }
    return new WorkerReport(
        process.workload(),
        process.pid(),
        process.identity(),
        slot,
        process.startedAt(),
        shown,
        since,
        activity.jobSince(),
        process.usage().map(usage -> Math.round(usage.memoryMb())),
        statuses.stream()
            .map(WorkerStatus::pid)
            .filter(pid -> pid != 0 && pid != process.pid())
            .distinct()
            .toList());
  }
}
