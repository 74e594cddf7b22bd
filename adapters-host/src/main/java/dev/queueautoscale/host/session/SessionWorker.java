package dev.queueautoscale.host.session;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.ProcessSigns;
import dev.queueautoscale.application.worker.StopAdvice;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.host.launch.OutputTail;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import dev.queueautoscale.host.proc.Sockets;
import dev.queueautoscale.host.state.StateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A worker as a Linux session: it is gone when the last process of the session is. */
final class SessionWorker implements WorkerProcess {
  private static final Duration AT_ONCE = ofSeconds(3);

  /** An earlier manager's spawner notes an exit code within this time. */
  private static final Duration EXIT_CODE_WAIT = ofMillis(900);

  /**
   * How often the read position in the output is saved. A write for each line would cost more than
   * all the sizing; after a crash, this much output is logged again.
   */
  private static final Duration OFFSET_SAVED_EVERY = ofSeconds(30);

  /** What all of a launcher's workers share. */
  record Tools(
      Spawner spawner, RecentScan scan, Optional<Guard> guard, double pageMb, Clock clock) {}

  private final WorkerFiles files;
  private final Optional<Spawner.Child> child;
  private final Tools tools;
  private final Clock clock;
  private final OutputTail output;
  private final UsageMeter meter;
  private final Wrappers wrappers;
  private final StopSequence stop;
  private final Optional<Preforks> preforks;
  private WorkerRecord record;
  private ProcessTable table = new ProcessTable();
  private List<ProcessStat> session = List.of();

  /** The session, and descendants that have sessions of their own, as some workers' jobs do. */
  private List<ProcessStat> family = List.of();

  /** The worker itself, behind any wrappers. */
  private List<ProcessStat> workers = List.of();

  /** Those of the framework's workers that were seen within its first minute. */
  private final Set<ProcessId> earlyPrograms = new HashSet<>();

  private OptionalInt commandsExitCode = OptionalInt.empty();
  private Optional<Instant> emptySince = Optional.empty();
  private boolean gone;
  private long savedBytes;
  private Instant offsetDue = Instant.MIN;
  private Optional<ProcessId> deadlineGuard = Optional.empty();

  /** An adopted worker is no {@code child} of our spawner. */
  SessionWorker(
      WorkerFiles files, WorkerRecord record, Optional<Spawner.Child> child, Tools tools) {
    this.files = files;
    this.record = record;
    this.savedBytes = files.savedBytes();
    this.child = child;
    this.tools = tools;
    this.clock = tools.clock();
    this.meter = new UsageMeter(tools.pageMb());
    this.output = new OutputTail(this::outputFile, record.outputOffset());
    this.wrappers = new Wrappers(record.stopPlan());
    this.preforks = record.stopPlan().preforks().map(Preforks::new);
    this.stop =
        new StopSequence(record.stopPlan(), wrappers, files, new Signals(tools.spawner()), clock);
  }

  boolean gone() {
    return gone;
  }

  List<ProcessStat> sessionIn(ProcessTable processes) {
    if (gone || emptySince.isPresent()) {
      return List.of();
    }
    return Stream.concat(record.leader().stream(), record.detached().stream())
        .flatMap(leader -> processes.sessionOf(leader).stream())
        .toList();
  }

  void see(List<ProcessStat> processes, ProcessTable all) {
    table = all;
    session = processes;
    family = table.withDescendants(processes);
    followIfDetached();
    if (session.isEmpty()) {
      noteEnd();
      return;
    }
    meter.see(family, clock.now());
    if (savedBytes == 0 || files.savedBytes() != savedBytes) {
      save();
    }
    followMains();
    List<ProcessStat> mains =
        record.mains().stream().flatMap(main -> table.get(main.id().pid()).stream()).toList();
    workers = isDraining() && record.asked() ? mains : wrappers.below(mains, table).workers();
    if (youngerThan(Detached.BOOT)) {
      workers.stream().filter(wrappers::isProgram).forEach(each -> earlyPrograms.add(each.id()));
    }
    stop.watch(workers, table);
    preforks.ifPresent(forks -> forks.see(workers, table));
    if (isDraining()) {
      advanceStop();
    }
  }

  private void followIfDetached() {
    BooleanSupplier succeeded = () -> commandsExitCode().equals(OptionalInt.of(0));
    List<ProcessStat> found =
        Detached.find(record, files, wrappers, family, succeeded, table, clock.now());
    if (!found.isEmpty()) {
      List<MainProcess> mains = new ArrayList<>(record.mains());
      mains.removeIf(main -> Signals.current(main.id()).isEmpty());
      WorkerRecord next = record;
      for (ProcessStat process : found) {
        mains.add(MainProcess.of(process, record.stopPlan().signal()));
        next = next.alsoIn(table.leaderOf(process));
      }
      update(next.withMains(mains));
      emptySince = Optional.empty();
      session = sessionIn(table);
      family = table.withDescendants(session);
    }
  }

  private void noteEnd() {
    emptySince = emptySince.or(() -> Optional.of(clock.now()));
    workers = List.of();
    boolean codeToCome =
        commandsExitCode().isEmpty()
            && child.isEmpty()
            && !record.asked()
            && Files.exists(files.child());
    gone = !codeToCome || clock.now().isAfter(emptySince.orElseThrow().plus(EXIT_CODE_WAIT));
  }

  private void followMains() {
    List<ProcessStat> unwrapped =
        session.stream().filter(process -> !record.wrappers().contains(process.id())).toList();
    WorkerRecord next =
        record.withMains(
            MainProcess.succeeding(
                record.mains(), unwrapped, isDraining(), record.stopPlan().signal()));
    boolean mainsDied = next.mains().stream().noneMatch(main -> record.names(main.id()));
    // What a crashed worker leaves may be only a helper, which must not pass for the worker.
    update(
        mainsDied && (next.mains().isEmpty() || !backgrounded())
            ? next.draining(clock.now(), false)
            : next);
  }

  /**
   * Whether the command only started the worker in the background, and then ended well. It may take
   * its time only if what it left is the framework's worker, and no fork of one that has died.
   */
  private boolean backgrounded() {
    boolean leftTheWorker =
        youngerThan(Detached.BOOT)
            && family.stream().anyMatch(wrappers::isProgram)
            && earlyPrograms.stream().allMatch(id -> Signals.current(id).isPresent());
    return (youngerThan(AT_ONCE) || leftTheWorker) && commandsExitCode().equals(OptionalInt.of(0));
  }

  private boolean youngerThan(Duration age) {
    return clock.now().isBefore(record.startedAt().plus(age));
  }

  private boolean isDraining() {
    return record.drainingSince().isPresent();
  }

  @Override
  public long pid() {
    return record.leader().map(ProcessId::pid).orElse(0L);
  }

  @Override
  public String identity() {
    return record.bootId()
        + "/"
        + pid()
        + "/"
        + record.leader().map(ProcessId::startTicks).orElse(0L);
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
  public OptionalInt slot() {
    return record.slot();
  }

  @Override
  public List<Long> pids() {
    return family.stream().map(ProcessStat::pid).toList();
  }

  @Override
  public Set<Integer> ports() {
    return Sockets.unreadBytesByPort(pids()).keySet();
  }

  @Override
  public ProcessSigns signs() {
    Optional<Instant> horseStartedAt =
        horses().stream()
            .map(horse -> clock.now().minus(Seconds.duration(Proc.ageSeconds(horse.id()))))
            .min(Comparator.naturalOrder());
    boolean forks = record.stopPlan().horses().isPresent();
    return new ProcessSigns(
        !workers.isEmpty(),
        stop.titles(family),
        horseStartedAt,
        forks ? workers.stream().mapToLong(ProcessStat::childFaults).sum() : 0,
        family.stream()
            .mapToLong(
                each ->
                    each.faults()
                        + each.childFaults()
                        + Math.round(each.cpuSeconds() * ProcessStat.TICKS_PER_SECOND))
            .sum(),
        workers.stream().anyMatch(ProcessStat::suspended),
        !workers.isEmpty() && workers.stream().allMatch(wrappers::lacksHandler),
        preforks.filter(Preforks::atWork).isPresent());
  }

  private List<ProcessStat> horses() {
    return record.stopPlan().horses().isEmpty()
        ? List.of()
        : workers.stream().flatMap(worker -> HorseStep.horsesOf(worker, table).stream()).toList();
  }

  @Override
  public Optional<Duration> shutdownTimeout() {
    return Optional.of(record.shutdownTimeout())
        .filter(timeout -> !timeout.equals(WorkerRecord.NEVER));
  }

  @Override
  public WorkerState state() {
    if (gone) {
      boolean commandTells = record.detached().isEmpty();
      return new WorkerState.Gone(
          stop.exitCode(commandTells ? commandsExitCode : OptionalInt.empty()), record.asked());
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
    stop.save();
  }

  /** The next manager may be of a release that resumes nothing, as after a rollback. */
  void handOver() {
    save();
    if (isDraining()) {
      stop.resumeAll(record);
    }
  }

  @Override
  public void askToStop() {
    if (!gone && emptySince.isEmpty() && !record.asked()) {
      update(record.draining(clock.now(), true));
      // Since the sweep, a wrapper may have started the worker.
      table = tools.scan().get();
      family = table.withDescendants(sessionIn(table));
      advanceStop();
    }
  }

  @Override
  public boolean awaitsSafeMoment() {
    return record.asked() && stop.awaitsSafeMoment(record);
  }

  private void advanceStop() {
    update(stop.aimed(record, table));
    stop.advance(record, family, table);
  }

  @Override
  public void advise(StopAdvice advice) {
    stop.advise(advice);
  }

  @Override
  public void stopAt(Instant deadline) {
    try {
      long uptime = (long) (Proc.uptimeSeconds() + Seconds.between(clock.now(), deadline));
      StateFiles.writeText(files.deadline(), uptime + "\n");
      if (tools.guard().isPresent() && deadlineGuard.flatMap(Signals::current).isEmpty()) {
        deadlineGuard =
            Optional.of(
                tools
                    .spawner()
                    .startHelper(
                        tools.guard().get().deadlineWatch(files.deadline(), files.name())));
      }
    } catch (IOException e) {
      // An earlier deadline stands, and a manager that runs stops the worker in time by itself.
    }
  }

  @Override
  public void killJob() {
    List<ProcessStat> horses = horses();
    (horses.isEmpty() ? family : table.withDescendants(horses))
        .forEach(process -> Signals.kill(process.id()));
  }

  @Override
  public void kill() {
    family.forEach(process -> Signals.kill(process.id()));
  }

  @Override
  public void forget() {
    files.delete();
  }

  /** That of the process that was started, once it has ended. */
  private OptionalInt commandsExitCode() {
    if (commandsExitCode.isEmpty() && child.isPresent()) {
      commandsExitCode = tools.spawner().exitCode(child.get());
    } else if (commandsExitCode.isEmpty()) {
      OptionalInt unreaped = Proc.exitCode(record.leader().orElseThrow());
      commandsExitCode = unreaped.isPresent() ? unreaped : files.exitCode();
    }
    return commandsExitCode;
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
