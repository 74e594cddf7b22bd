package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.host.WorkerUsage;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.workload.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A worker, and what its pool has noted about it. */
final class Worker {
  private static final int LINES_KEPT = 5;
  private static final int LONGEST_KEPT = 300;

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
  private final Set<Once> done = EnumSet.noneOf(Once.class);
  private List<String> lastOutput = List.of();
  private List<WorkerStatus> workerStatuses = List.of();

  Worker(WorkerProcess process, int slot) {
    this.slot = slot;
    this.process = process;
  }

  boolean running() {
    return process.state() instanceof WorkerState.Running;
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

  /** The lines written since the last call, of which it keeps the latest. */
  List<String> newOutput() {
    List<String> lines = process.newOutput();
    if (!lines.isEmpty()) {
      lastOutput =
          Stream.concat(lastOutput.stream(), lines.stream())
              .skip(Math.max(0, lastOutput.size() + lines.size() - LINES_KEPT))
              .toList();
    }
    return lines;
  }

  /** Masked before it is cut, or half a secret could be left. */
  List<String> lastOutput(Secrets secrets) {
    return lastOutput.stream()
        .map(secrets::mask)
        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_KEPT)))
        .toList();
  }

  /** Picks its own out of what the store says of a host's workers. */
  void see(List<WorkerStatus> all) {
    workerStatuses = all.stream().filter(each -> process.pids().contains(each.pid())).toList();
  }

  boolean busy() {
    return workerStatuses.stream().anyMatch(WorkerStatus::busy);
  }

  boolean is(WorkerStatus.Role role) {
    return workerStatuses.stream().anyMatch(each -> each.role() == role);
  }

  /**
   * How long it took to boot, once. An answer that can't be right comes of a clock that was set.
   */
  Optional<Duration> newlyTimedBoot(Instant now) {
    return workerStatuses.stream()
        .flatMap(each -> each.readyAt().stream())
        .min(Comparator.naturalOrder())
        .filter(readyAt -> first(Once.BOOT_TIMED))
        .filter(readyAt -> readyAt.isAfter(process.startedAt()) && !readyAt.isAfter(now))
        .map(this::age);
  }
}
