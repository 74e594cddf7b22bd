package dev.queueautoscale.host.session;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.host.launch.OutputTail;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import dev.queueautoscale.host.state.StateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A worker as a Linux session: it is gone when the last process of the session is. */
final class SessionWorker implements WorkerProcess {
  private static final Duration AT_ONCE = ofSeconds(3);

  /**
   * How often the read position in the output is saved. A write for each line would cost more than
   * all the sizing; after a crash, this much output is logged again.
   */
  private static final Duration OFFSET_SAVED_EVERY = ofSeconds(30);

  private final WorkerFiles files;
  private final Optional<Process> child;
  private final Optional<Guard> guard;
  private final Clock clock;
  private final OutputTail output;
  private final UsageMeter meter;
  private final Optional<QuietStep> quietStep;
  private final Set<ProcessId> signalled = new HashSet<>();
  private WorkerRecord record;
  private List<ProcessStat> session = List.of();

  /** The session, and descendants that have sessions of their own, as some workers' jobs do. */
  private List<ProcessStat> family = List.of();

  private boolean gone;
  private long savedBytes;

  private Instant offsetDue = Instant.MIN;
  private @Nullable Process deadlineGuard;

  /** An adopted worker is no {@code child} of ours. */
  SessionWorker(
      WorkerFiles files,
      WorkerRecord record,
      Optional<Process> child,
      Optional<Guard> guard,
      UsageMeter meter,
      Clock clock) {
    this.files = files;
    this.record = record;
    this.savedBytes = files.savedBytes();
    this.child = child;
    this.guard = guard;
    this.meter = meter;
    this.clock = clock;
    this.output = new OutputTail(this::outputFile, record.outputOffset());
    this.quietStep = record.stopPlan().quiet().map(QuietStep::new);
  }

  boolean gone() {
    return gone;
  }

  List<ProcessStat> sessionIn(ProcessTable table) {
    return gone ? List.of() : record.leader().map(table::sessionOf).orElse(List.of());
  }

  void see(List<ProcessStat> processes, ProcessTable table) {
    session = processes;
    family = table.withDescendants(processes);
    gone = processes.isEmpty();
    if (gone) {
      return;
    }
    meter.see(family, clock.now());
    if (savedBytes == 0 || files.savedBytes() != savedBytes) {
      save();
    }
    boolean draining = record.drainingSince().isPresent();
    WorkerRecord next =
        record.withMains(MainProcess.succeeding(record.mains(), processes, draining, stopSignal()));
    boolean mainsDied =
        next.mains().stream()
            .noneMatch(main -> record.mains().stream().anyMatch(old -> old.id().equals(main.id())));
    // What a crashed worker leaves may be only a helper, which must not pass for the worker.
    update(
        mainsDied && (next.mains().isEmpty() || !backgrounded())
            ? next.draining(clock.now(), false)
            : next);
    if (record.drainingSince().isPresent()) {
      signalMains();
    }
  }

  /**
   * Whether the command only started the worker in the background, and then ended at once and well.
   */
  private boolean backgrounded() {
    return clock.now().isBefore(record.startedAt().plus(AT_ONCE))
        && exitCode().equals(OptionalInt.of(0));
  }

  @Override
  public long pid() {
    return record.leader().map(ProcessId::pid).orElse(0L);
  }

  @Override
  public String workload() {
    return record.workload();
  }

  @Override
  public Instant startedAt() {
    return record.startedAt();
  }

  @Override
  public String generation() {
    return record.generation();
  }

  @Override
  public boolean owns(long pid) {
    return family.stream().anyMatch(process -> process.pid() == pid);
  }

  @Override
  public Optional<Duration> shutdownTimeout() {
    return Optional.of(record.shutdownTimeout())
        .filter(timeout -> !timeout.equals(WorkerRecord.NEVER));
  }

  @Override
  public WorkerState state() {
    if (gone) {
      return new WorkerState.Gone(exitCode(), record.asked());
    }
    return record
        .drainingSince()
        .<WorkerState>map(since -> new WorkerState.Draining(since, record.asked()))
        .orElseGet(WorkerState.Running::new);
  }

  @Override
  public Optional<Resources> usage() {
    return meter.usage();
  }

  @Override
  public List<String> newOutput() {
    List<String> lines = output.read(gone);
    if (!gone
        && output.offset() != record.outputOffset()
        && (output.offset() < record.outputOffset() || !clock.now().isBefore(offsetDue))) {
      save();
    }
    return lines;
  }

  /** Once the file has been deleted, the worker's own descriptor is the only way to it. */
  private Path outputFile() {
    return Files.exists(files.output())
        ? files.output()
        : session.stream()
            .flatMap(process -> files.outputOf(process).stream())
            .findFirst()
            .orElse(files.output());
  }

  /** Writes all that a successor needs, since the state directory may have been deleted. */
  void save() {
    offsetDue = clock.now().plus(OFFSET_SAVED_EVERY);
    write(record.readTo(output.offset()));
    signalled.forEach(files::claimSignal);
  }

  @Override
  public void askToStop() {
    if (!gone) {
      List<MainProcess> mains = record.mains().stream().map(this::refreshed).toList();
      update(record.withMains(mains).draining(clock.now(), true));
      signalMains();
    }
  }

  /** Since the last sweep it may have become another program, or set up its handler. */
  private MainProcess refreshed(MainProcess main) {
    return signalled.contains(main.id())
        ? main
        : Signals.current(main.id()).map(now -> MainProcess.of(now, stopSignal())).orElse(main);
  }

  private Signal stopSignal() {
    return record.stopPlan().signal();
  }

  @Override
  public void stopAt(Instant deadline) {
    try {
      long uptime = (long) (Proc.uptimeSeconds() + Seconds.between(clock.now(), deadline));
      StateFiles.writeText(files.deadline(), uptime + "\n");
      if (guard.isPresent() && (deadlineGuard == null || !deadlineGuard.isAlive())) {
        deadlineGuard = guard.get().watchDeadline(files.deadline(), files.name());
      }
    } catch (IOException e) {
      // An earlier deadline stands, and a manager that runs stops the worker in time by itself.
    }
  }

  @Override
  public void kill() {
    family.forEach(
        process -> Signals.handle(process.id()).ifPresent(ProcessHandle::destroyForcibly));
  }

  @Override
  public void forget() {

    files.delete();
  }

  private void signalMains() {
    Duration waited = Duration.between(record.drainingSince().orElseThrow(), clock.now());
    if (!quietStep
        .map(step -> step.advance(session, waited, record.shutdownTimeout()))
        .orElse(true)) {
      return;
    }
    record.mains().forEach(main -> signalOnce(main.id()));
    if (record.stopPlan().horses().isPresent() && record.mains().isEmpty()) {
      session.stream()
          .filter(process -> process.group() == pid())
          .forEach(helper -> signalOnce(helper.id()));
    }
  }

  private void signalOnce(ProcessId id) {
    if (Signals.current(id).isPresent() && signalled.add(id) && files.claimSignal(id)) {
      Signals.send(stopSignal(), id);
    }
  }

  private OptionalInt exitCode() {
    if (child.isEmpty()) {
      return OptionalInt.empty();
    }
    Process process = child.get();
    if (process.isAlive()) {
      // The JVM may be a moment behind /proc in reaping it.
      process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
    }
    return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
  }

  private void update(WorkerRecord next) {
    if (!next.equals(record)) {
      write(next);
    }
  }

  private void write(WorkerRecord next) {
    record = next;
    try {
      files.save(next);
      savedBytes = files.savedBytes();
    } catch (IOException e) {
      // The earlier record still identifies the worker, and supervision must go on.
    }
  }
}
