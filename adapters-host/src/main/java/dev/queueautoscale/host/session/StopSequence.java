package dev.queueautoscale.host.session;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.StopAdvice;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Carries out one worker's stop plan, a sweep at a time: the worker itself gets its one signal, and
 * its wrappers theirs only once it has ended. Any manager or guard can take over at any point.
 */
final class StopSequence {
  /** How long a wrapper has to end by itself after its worker. */
  private static final Duration WRAPPER_PATIENCE = ofSeconds(2);

  private final StopPlan plan;
  private final WorkerFiles files;
  private final Signals signals;
  private final Clock clock;
  private final Wrappers wrappers;
  private final Optional<QuietStep> quietStep;
  private final Map<ProcessId, HorseStep> horseSteps = new HashMap<>();
  private final Map<ProcessId, PopStep> popSteps = new HashMap<>();
  private final Map<ProcessId, LongPollStep> pollSteps = new HashMap<>();
  private final Set<ProcessId> signalled = new LinkedHashSet<>();
  private StopAdvice advice = StopAdvice.NONE;
  private Optional<Instant> releasedAt = Optional.empty();
  private OptionalInt workersExitCode = OptionalInt.empty();
  private boolean wrapperSignalled;

  StopSequence(StopPlan plan, Wrappers wrappers, WorkerFiles files, Signals signals, Clock clock) {
    this.plan = plan;
    this.wrappers = wrappers;
    this.files = files;
    this.signals = signals;
    this.clock = clock;
    this.quietStep = plan.quiet().map(quiet -> new QuietStep(quiet, signals));
  }

  void advise(StopAdvice next) {
    advice = next;
  }

  List<String> titles(List<ProcessStat> processes) {
    return quietStep.map(step -> List.copyOf(step.titles(processes).values())).orElse(List.of());
  }

  /** On every sweep, whether or not they are to stop. */
  void watch(List<ProcessStat> workers, ProcessTable table) {
    if (plan.horses().isPresent()) {
      horseSteps.keySet().retainAll(workers.stream().map(ProcessStat::id).toList());
      workers.forEach(worker -> horseStep(worker).see(worker, table));
    }
  }

  /**
   * The record with the worker itself as its main process. It must be saved before {@link
   * #advance}.
   */
  WorkerRecord aimed(WorkerRecord record, ProcessTable table) {
    List<MainProcess> mains = new ArrayList<>();
    List<ProcessStat> tops = new ArrayList<>();
    for (MainProcess main : record.mains()) {
      // Since the sweep it may have become another program, or set up its handler. Once it has had
      // its signal, though, a handler that is reset says nothing.
      Signals.current(main.id())
          .filter(
              now ->
                  !isSignalled(main.id())
                      || (main.wrapper() && wrappers.hasStartedWorker(now, table)))
          .ifPresentOrElse(tops::add, () -> mains.add(main));
    }
    if (record.mains().isEmpty()) {
      tops.addAll(leftBelow(record.wrappers(), table));
    }
    Wrappers.Chain chain = wrappers.below(tops, table);
    WorkerRecord next = record.behind(chain.wrappers().stream().map(ProcessStat::id).toList());
    for (ProcessStat worker : chain.workers()) {
      mains.add(wrappers.asMain(Signals.current(worker.id()).orElse(worker)));
      next = worker.session() == worker.pid() ? next.alsoIn(worker.id()) : next;
    }
    for (ProcessStat wrapper : chain.wrappers()) {
      next = wrapper.session() == wrapper.pid() ? next.alsoIn(wrapper.id()) : next;
    }
    // Between two managers, a loop may have started the next worker.
    boolean ended =
        record.mains().isEmpty() && chain.workers().stream().noneMatch(wrappers::isProgram);
    if (ended && releasedAt.isEmpty() && !record.wrappers().isEmpty()) {
      releasedAt = Optional.of(clock.now());
      workersExitCode = firstExitCode(record.wrappers());
    }
    return next.withMains(mains);
  }

  /**
   * A helper that a wrapper started beside the worker, or a new worker that it has started since.
   */
  private static List<ProcessStat> leftBelow(List<ProcessId> wrappers, ProcessTable table) {
    return alive(wrappers).stream()
        .flatMap(wrapper -> table.childrenOf(wrapper.pid()).stream())
        .filter(child -> !wrappers.contains(child.id()))
        .toList();
  }

  void advance(WorkerRecord record, List<ProcessStat> session, ProcessTable table) {
    alive(record.wrappers())
        .forEach(
            wrapper -> releasedAt.ifPresentOrElse(at -> release(wrapper, at), () -> hold(wrapper)));
    Duration waited = Duration.between(record.drainingSince().orElseThrow(), clock.now());
    List<ProcessStat> mains = alive(record.mains().stream().map(MainProcess::id).toList());
    if (plan.quiet().isPresent()) {
      // It can't act on any signal while somebody has it suspended.
      mains.stream().filter(ProcessStat::suspended).forEach(main -> signals.resume(main.id()));
    }
    List<ProcessStat> unwrapped =
        session.stream().filter(process -> !record.wrappers().contains(process.id())).toList();
    if (quietStep.map(step -> step.advance(unwrapped, waited, advice, clock.now())).orElse(true)) {
      mains.forEach(main -> signal(main, table));
    }
    if (plan.horses().isPresent() && record.mains().isEmpty()) {
      // A dead worker's helper would live on with its connection, and swallow a job.
      long group = record.leader().orElseThrow().pid();
      unwrapped.stream()
          .filter(process -> process.group() == group)
          .forEach(helper -> signalOnce(helper.id()));
    }
  }

  private void signal(ProcessStat main, ProcessTable table) {
    // One without a handler is still booting, and has taken no job.
    boolean timed = !isSignalled(main.id()) && main.catches(plan.signal().number());
    Runnable signal = () -> signalOnce(main.id());
    if (timed && plan.horses().isPresent()) {
      // A worker that runs jobs in its own process may have forked for one of them.
      Consumer<ProcessId> stopHelper = advice.hasJob() ? helper -> {} : this::signalOnce;
      horseStep(main).advance(main, table, signal, stopHelper);
      return;
    }
    if (timed && plan.openPop().isPresent() && advice.lastPop() != StopAdvice.LastPop.KEPT) {
      PopStep step =
          popSteps.computeIfAbsent(
              main.id(), id -> new PopStep(plan.openPop().orElseThrow(), signals, clock));
      if (!step.maySignal(main, table, advice)) {
        return;
      }
    }
    if (timed && plan.longPoll().isPresent()) {
      LongPollStep step =
          pollSteps.computeIfAbsent(
              main.id(), id -> new LongPollStep(plan.longPoll().orElseThrow(), signals, clock));
      if (!step.maySignal(main, table, advice)) {
        return;
      }
    }
    signal.run();
    // It can't act on any signal while it is suspended, whoever did that.
    resumeIfSuspended(main);
  }

  /** A worker that is quiet takes no jobs, though its signal is still to come. */
  boolean awaitsSafeMoment(WorkerRecord record) {
    return quietStep.isEmpty() && record.mains().stream().anyMatch(main -> !isSignalled(main.id()));
  }

  /** Whoever goes on with the plan suspends again what must be. */
  void resumeAll(WorkerRecord record) {
    alive(record.wrappers()).forEach(this::resumeIfSuspended);
    alive(record.mains().stream().map(MainProcess::id).toList()).forEach(this::resumeIfSuspended);
  }

  private void hold(ProcessStat wrapper) {
    if (!wrapper.suspended() && wrappers.isHeld(wrapper)) {
      signals.suspend(wrapper.id());
    }
  }

  private void release(ProcessStat wrapper, Instant since) {
    if (!wrappers.endsByItself(wrapper) || !clock.now().isBefore(since.plus(WRAPPER_PATIENCE))) {
      wrapperSignalled = true;
      signalOnce(wrapper.id());
    }
    resumeIfSuspended(wrapper);
  }

  private void resumeIfSuspended(ProcessStat process) {
    if (Signals.current(process.id()).filter(ProcessStat::suspended).isPresent()) {
      signals.resume(process.id());
    }
  }

  /** How the worker itself ended, given how its command did. */
  OptionalInt exitCode(OptionalInt ofCommand) {
    return workersExitCode.isPresent() || wrapperSignalled ? workersExitCode : ofCommand;
  }

  /**
   * Below a wrapper that is held, the worker stays a zombie, or else the wrapper nearest to it
   * does.
   */
  private OptionalInt firstExitCode(List<ProcessId> above) {
    List<ProcessId> upwards = new ArrayList<>(above);
    upwards.addAll(signalled);
    Collections.reverse(upwards);
    return upwards.stream().flatMapToInt(id -> Proc.exitCode(id).stream()).findFirst();
  }

  /** Claims them again, since the state directory may have been deleted. */
  void save() {
    signalled.forEach(files::claimSignal);
  }

  private boolean isSignalled(ProcessId id) {
    return signalled.contains(id) || files.signalClaimed(id);
  }

  private void signalOnce(ProcessId id) {
    if (signalled.add(id) && files.claimSignal(id)) {
      signals.send(plan.signal(), id);
    }
  }

  private HorseStep horseStep(ProcessStat main) {
    return horseSteps.computeIfAbsent(main.id(), id -> new HorseStep(signals, clock));
  }

  private static List<ProcessStat> alive(List<ProcessId> ids) {
    return ids.stream().flatMap(id -> Signals.current(id).stream()).toList();
  }
}
