package dev.queueautoscale.host.session;

import static java.time.Duration.ofDays;

import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.host.proc.ProcessId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the next manager needs to adopt a worker.
 *
 * @param leader the founder of its session; absent for the moment before it has started
 * @param asked whether it was asked to stop
 */
record WorkerRecord(
    String workload,
    String bootId,
    Instant startedAt,
    Duration shutdownTimeout,
    String generation,
    StopPlan stopPlan,
    Optional<ProcessId> leader,
    List<MainProcess> mains,
    Optional<Instant> drainingSince,
    boolean asked,
    long outputOffset) {
  /** Format 1 has no way to say that there is no timeout. */
  static final Duration NEVER = ofDays(36_500);

  static WorkerRecord starting(Workload workload, String generation, String bootId, Instant now) {
    Duration timeout = workload.settings().workers().timeouts().shutdown().orElse(NEVER);
    return withoutProcess(
        workload.name(), bootId, now, timeout, generation, workload.command().conduct().stopPlan());
  }

  /** For a worker whose record is spoilt. It belongs to no workload, and so is drained. */
  static WorkerRecord unknown(String bootId, Instant now) {
    return withoutProcess("", bootId, now, NEVER, "", StopPlan.TERM);
  }

  private static WorkerRecord withoutProcess(
      String workload,
      String bootId,
      Instant now,
      Duration timeout,
      String generation,
      StopPlan plan) {
    return new WorkerRecord(
        workload,
        bootId,
        now,
        timeout,
        generation,
        plan,
        Optional.empty(),
        List.of(),
        Optional.empty(),
        false,
        0);
  }

  /** Whether the process is its leader or one of its main processes. */
  boolean names(ProcessId id) {
    return leader.equals(Optional.of(id)) || mains.stream().anyMatch(main -> main.id().equals(id));
  }

  /** Until it has been looked at, a process counts as a wrapper. */
  WorkerRecord ledBy(ProcessId id) {
    return with(
        Optional.of(id), List.of(new MainProcess(id, true)), drainingSince, asked, outputOffset);
  }

  WorkerRecord withMains(List<MainProcess> next) {
    return with(leader, next, drainingSince, asked, outputOffset);
  }

  WorkerRecord draining(Instant now, boolean byRequest) {
    return with(
        leader, mains, drainingSince.or(() -> Optional.of(now)), asked || byRequest, outputOffset);
  }

  WorkerRecord readTo(long offset) {
    return with(leader, mains, drainingSince, asked, offset);
  }

  private WorkerRecord with(
      Optional<ProcessId> leader,
      List<MainProcess> mains,
      Optional<Instant> drainingSince,
      boolean asked,
      long outputOffset) {
    return new WorkerRecord(
        workload,
        bootId,
        startedAt,
        shutdownTimeout,
        generation,
        stopPlan,
        leader,
        mains,
        drainingSince,
        asked,
        outputOffset);
  }
}
