package dev.queueautoscale.host.session;

import static java.time.Duration.ofDays;

import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.host.proc.ProcessId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What the next manager needs to adopt a worker.
 *
 * @param leader the founder of its session; absent for the moment before it has started
 * @param detached the founders of further sessions that its command has moved the worker into
 * @param mains the processes that stand for it: the topmost while it runs, and the worker itself
 *     once it is to stop
 * @param wrappers those above the worker, which have their turn once it has ended
 * @param asked whether it was asked to stop
 */
record WorkerRecord(
    String workload,
    String bootId,
    Instant startedAt,
    Duration shutdownTimeout,
    String generation,
    StopPlan stopPlan,
    OptionalInt slot,
    Optional<ProcessId> leader,
    List<ProcessId> detached,
    List<MainProcess> mains,
    List<ProcessId> wrappers,
    Optional<Instant> drainingSince,
    boolean asked,
    long outputOffset) {
  /** Format 1 has no way to say that there is no timeout. */
  static final Duration NEVER = ofDays(36_500);

  static WorkerRecord starting(Workload workload, String generation, String bootId, Instant now) {
    Duration timeout = workload.settings().workers().timeouts().shutdown().orElse(NEVER);
    WorkerCommand command = workload.command();
    return new WorkerRecord(
        workload.name(),
        bootId,
        now,
        timeout,
        generation,
        command.conduct().stopPlan(),
        OptionalInt.of(command.slot()),
        Optional.empty(),
        List.of(),
        List.of(),
        List.of(),
        Optional.empty(),
        false,
        0);
  }

  /** For a worker whose record is spoilt. It belongs to no workload, and so is drained. */
  static WorkerRecord unknown(String bootId, Instant now) {
    return new WorkerRecord(
        "",
        bootId,
        now,
        NEVER,
        "",
        StopPlan.TERM,
        OptionalInt.empty(),
        Optional.empty(),
        List.of(),
        List.of(),
        List.of(),
        Optional.empty(),
        false,
        0);
  }

  /** Whether the process is one of those that it lists. */
  boolean names(ProcessId id) {
    return leader.equals(Optional.of(id))
        || wrappers.contains(id)
        || mains.stream().anyMatch(main -> main.id().equals(id));
  }

  /** Until it has been looked at, a process counts as a wrapper. */
  WorkerRecord ledBy(ProcessId id) {
    return with(Optional.of(id), detached, List.of(new MainProcess(id, true)), wrappers);
  }

  WorkerRecord withMains(List<MainProcess> next) {
    return with(leader, detached, next, wrappers);
  }

  WorkerRecord behind(List<ProcessId> more) {
    return with(
        leader,
        detached,
        mains,
        Stream.concat(wrappers.stream(), more.stream()).distinct().toList());
  }

  WorkerRecord alsoIn(ProcessId session) {
    boolean known =
        Stream.concat(leader.stream(), detached.stream())
            .anyMatch(each -> each.pid() == session.pid());
    return known
        ? this
        : with(
            leader, Stream.concat(detached.stream(), Stream.of(session)).toList(), mains, wrappers);
  }

  WorkerRecord draining(Instant now, boolean byRequest) {
    return with(drainingSince.or(() -> Optional.of(now)), asked || byRequest, outputOffset);
  }

  WorkerRecord readTo(long offset) {
    return with(drainingSince, asked, offset);
  }

  private WorkerRecord with(
      Optional<ProcessId> leader,
      List<ProcessId> detached,
      List<MainProcess> mains,
      List<ProcessId> wrappers) {
    return new WorkerRecord(
        workload,
        bootId,
        startedAt,
        shutdownTimeout,
        generation,
        stopPlan,
        slot,
        leader,
        detached,
        mains,
        wrappers,
        drainingSince,
        asked,
        outputOffset);
  }

  private WorkerRecord with(Optional<Instant> drainingSince, boolean asked, long outputOffset) {
    return new WorkerRecord(
        workload,
        bootId,
        startedAt,
        shutdownTimeout,
        generation,
        stopPlan,
        slot,
        leader,
        detached,
        mains,
        wrappers,
        drainingSince,
        asked,
        outputOffset);
  }
}
