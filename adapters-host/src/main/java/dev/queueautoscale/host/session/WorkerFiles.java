package dev.queueautoscale.host.session;

import dev.queueautoscale.application.workload.Account;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.state.StateFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One worker's directory. */
record WorkerFiles(Path directory) {
  /**
   * A variable that each worker has, set to its name, by which a process that has detached is
   * known.
   */
  static final String MARKER = "AUTOSCALE_WORKER_ID";

  Path output() {
    return directory.resolve("output.log");
  }

  /** A worker can open {@code /dev/stderr} anew only if the file is its user's. */
  void createOutput(Optional<Account> user) throws IOException {
    Files.createFile(output());
    if (user.isPresent()) {
      Files.setAttribute(output(), "unix:uid", (int) user.get().uid());
    }
  }

  Path deadline() {
    return directory.resolve("deadline");
  }

  /** Where the spawner notes that it is the worker's parent. */
  Path child() {
    return directory.resolve("child");
  }

  /** As the spawner of an earlier manager noted it. */
  OptionalInt exitCode() {
    try {
      return OptionalInt.of(
          Integer.parseInt(Files.readString(directory.resolve("exit-code")).strip()));
    } catch (IOException | NumberFormatException e) {
      return OptionalInt.empty();
    }
  }

  /** Whether a process descends from the worker, by what it has inherited. */
  boolean marks(ProcessStat process) {
    return outputOf(process).isPresent()
        || Proc.text(process.pid(), "environ").contains(MARKER + "=" + name());
  }

  String name() {
    return directory.getFileName().toString();
  }

  Optional<WorkerRecord> load() throws IOException {
    return savedBytes() > 0
        ? StateFiles.read(directory.resolve("worker.json"), WorkerRecord.class)
        : Optional.empty();
  }

  /** The size of the record, or 0 if there is none. */
  long savedBytes() {
    File record = directory.resolve("worker.json").toFile();
    return record.isFile() ? record.length() : 0;
  }

  /**
   * The descriptor through which a process writes to the output file, even a deleted or moved one.
   */
  Optional<Path> outputOf(ProcessStat process) {
    return Stream.of("fd/1", "fd/2")
        .filter(
            descriptor ->
                Proc.link(process.pid(), descriptor)
                    .replace(" (deleted)", "")
                    .endsWith("/" + name() + "/output.log"))
        .findFirst()
        .map(descriptor -> Path.of("/proc/" + process.pid(), descriptor));
  }

  /** The files of a process that writes to a worker's output under {@code workers}, now deleted. */
  static Optional<WorkerFiles> deletedUnder(Path workers, ProcessStat process) {
    Matcher link =
        Pattern.compile(Pattern.quote(workers + "/") + "([^/]+)/output\\.log \\(deleted\\)")
            .matcher(Proc.link(process.pid(), "fd/1"));
    // In a container, the same path is another directory.
    return link.matches() && Proc.inOwnNamespace(process.pid())
        ? Optional.of(new WorkerFiles(workers.resolve(link.group(1))))
        : Optional.empty();
  }

  void save(WorkerRecord record) throws IOException {
    Files.createDirectories(directory);
    StateFiles.write(directory.resolve("worker.json"), record);
  }

  /** True for the one caller, of any manager or guard, that may send this process its signal. */
  boolean claimSignal(ProcessId process) {
    try {
      Files.createFile(claim(process));
      return true;
    } catch (IOException e) {
      // On a full disk, workers must still be stoppable.
      return !(e instanceof FileAlreadyExistsException);
    }
  }

  boolean signalClaimed(ProcessId process) {
    return Files.exists(claim(process));
  }

  private Path claim(ProcessId process) {
    return directory.resolve("asked-" + process.pid() + "-" + process.startTicks());
  }

  void delete() {
    try {
      // First, so that no spawner writes here meanwhile.
      Files.deleteIfExists(child());
      StateFiles.deleteTree(directory);
    } catch (IOException | UncheckedIOException e) {
      // The next manager finds a worker that is gone, and tries again.
    }
  }
}
