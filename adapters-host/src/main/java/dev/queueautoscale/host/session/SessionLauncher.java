package dev.queueautoscale.host.session;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerLauncher.LaunchException;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.host.launch.Programs;
import dev.queueautoscale.host.launch.WorkerBuilder;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import dev.queueautoscale.host.state.StateDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Runs each worker in a session of its own, so that it outlives the manager and can be adopted. */
public final class SessionLauncher implements WorkerLauncher {
  private final Path directory;
  private final boolean recordsLost;
  private final SessionWorker.Tools tools;
  private final Optional<Guard> guard;
  private final Clock clock;
  private final String bootId;

  private final List<SessionWorker> workers = new ArrayList<>();

  public SessionLauncher(
      StateDirectory state, Sessions sessions, Optional<Guard> guard, Clock clock)
      throws IOException {
    this.recordsLost = !Files.exists(state.resolve("workers"));
    this.directory = Files.createDirectories(state.resolve("workers")).toRealPath();
    this.tools =
        new SessionWorker.Tools(
            new Spawner(sessions, directory), new RecentScan(clock), guard, Proc.pageMb(), clock);
    this.guard = guard;
    this.clock = clock;
    this.bootId = Proc.bootId();
  }

  @Override
  public WorkerProcess launch(Workload workload, String generation) throws LaunchException {
    WorkerCommand command = workload.command();
    if (!Files.isDirectory(command.directory())) {
      throw new LaunchException("no directory " + command.directory());
    }
    if (Programs.find(command).isEmpty()) {
      throw new LaunchException(
          "no executable '" + command.program() + "' from " + command.directory());
    }
    if (!Programs.passable(command)) {
      throw new LaunchException(
          "its command has characters that can't be passed in this locale; set LANG=C.UTF-8");
    }
    WorkerFiles files = new WorkerFiles(directory.resolve(UUID.randomUUID().toString()));
    WorkerRecord record = WorkerRecord.starting(workload, generation, bootId, clock.now());
    Spawner.Child child;
    try {
      watchManager();
      // Recorded first, so that a manager killed in the next instant leaves no stray behind.
      files.save(record);
      files.createOutput(WorkerBuilder.otherUser(command));
      child = tools.spawner().start(command, files);
    } catch (IOException e) {
      files.delete();
      throw new LaunchException(String.valueOf(e.getMessage()));
    }
    return track(files, identify(files, record, child.id()), Optional.of(child));
  }

  private static WorkerRecord identify(WorkerFiles files, WorkerRecord record, ProcessId id)
      throws LaunchException {
    try {
      files.save(record.ledBy(id));
      return record.ledBy(id);
    } catch (IOException e) {
      // It has had no time to take a job, and could not be supervised.
      Signals.kill(id);
      files.delete();
      throw new LaunchException(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public List<WorkerProcess> adopt() {

    try (Stream<Path> entries = Files.list(directory)) {
      List<WorkerProcess> adopted = new ArrayList<>();
      ProcessTable table = Proc.scan();
      Set<WorkerFiles> found = new HashSet<>(entries.map(WorkerFiles::new).toList());
      if (recordsLost) {
        // Only then, since a process that a job has detached also outlives its worker's files.
        table
            .all()
            .forEach(each -> WorkerFiles.deletedUnder(directory, each).ifPresent(found::add));
      }
      for (WorkerFiles files : found) {
        adopt(files, table).ifPresent(adopted::add);
      }
      if (workers.stream().anyMatch(worker -> !worker.gone())) {
        watchManager();
      }
      adopted.sort(Comparator.comparing(WorkerProcess::startedAt));
      return adopted;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adopts only the worker whose directory has this name. */
  public Optional<WorkerProcess> adopt(String name) throws IOException {
    return adopt(new WorkerFiles(directory.resolve(name)), Proc.scan());
  }

  private Optional<WorkerProcess> adopt(WorkerFiles files, ProcessTable table) throws IOException {
    WorkerRecord stored = files.load().orElse(WorkerRecord.unknown(bootId, clock.now()));
    // Only a worker that is draining can have outlived its main processes.
    boolean whole =
        stored.leader().isPresent()
            && (!stored.mains().isEmpty() || stored.drainingSince().isPresent());
    WorkerRecord record = whole ? stored : foundByOutput(stored, files, table);
    if (!record.bootId().equals(bootId) || record.leader().isEmpty()) {
      files.delete();
      return Optional.empty();
    }
    SessionWorker worker = track(files, record, Optional.empty());
    List<ProcessStat> session = worker.sessionIn(table);
    // While nobody watched, the session may have ended and its number passed to a stranger's.
    boolean ours =
        session.stream()
            .anyMatch(each -> record.names(each.id()) || files.outputOf(each).isPresent());
    worker.see(ours ? session : List.of(), table);
    return Optional.of(worker);
  }

  private static WorkerRecord foundByOutput(
      WorkerRecord record, WorkerFiles files, ProcessTable table) {
    return table.all().stream()
        .filter(process -> files.outputOf(process).isPresent())
        .min(Comparator.comparingLong(process -> process.id().startTicks()))
        .map(table::leaderOf)
        .map(record::ledBy)
        .orElse(record);
  }

  @Override
  public void refresh() {
    workers.removeIf(SessionWorker::gone);
    if (workers.isEmpty()) {
      return;
    }
    try {
      ProcessTable first = tools.scan().take();
      // A scan is not atomic, and can miss a child that is forked as its parent exits.
      ProcessTable table =
          workers.stream().anyMatch(worker -> worker.sessionIn(first).isEmpty())
              ? tools.scan().take()
              : first;
      workers.forEach(worker -> worker.see(worker.sessionIn(table), table));
      watchManager();
    } catch (IOException e) {
      // Out of descriptors or memory. The workers keep their last known state until the next tick.
    }
  }

  @Override
  public void close() {
    workers.stream().filter(worker -> !worker.gone()).forEach(SessionWorker::handOver);
    tools.spawner().close();
    guard.ifPresent(
        watching -> watching.release(workers.stream().anyMatch(worker -> !worker.gone())));
  }

  private void watchManager() throws IOException {
    if (guard.isPresent()) {
      guard.get().watchManager();
    }
  }

  private SessionWorker track(
      WorkerFiles files, WorkerRecord record, Optional<Spawner.Child> child) {
    SessionWorker worker = new SessionWorker(files, record, child, tools);
    workers.add(worker);
    return worker;
  }
}
