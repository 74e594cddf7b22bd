package dev.queueautoscale.host.session;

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
import java.util.stream.Stream;

/** One worker's directory. */
record WorkerFiles(Path directory) {
  Path output() {
    return directory.resolve("output.log");
  }

  Path deadline() {
    return directory.resolve("deadline");
  }

  String name() {
    return directory.getFileName().toString();
  }

  Optional<WorkerRecord> load() throws IOException {
    return saved()
        ? StateFiles.read(directory.resolve("worker.json"), WorkerRecord.class)
        : Optional.empty();
  }

  boolean saved() {
    File record = directory.resolve("worker.json").toFile();
    return record.length() > 0 && record.isFile();
  }

  /** The descriptor through which a process writes to the output file, even a deleted one. */
  Optional<Path> outputOf(ProcessStat process) {
    return Stream.of("fd/1", "fd/2")
        .filter(
            descriptor ->
                Proc.link(process.pid(), descriptor)
                    .replace(" (deleted)", "")
                    .equals(output().toString()))
        .findFirst()
        .map(descriptor -> Path.of("/proc/" + process.pid(), descriptor));
  }

  void save(WorkerRecord record) throws IOException {
    Files.createDirectories(directory);
    StateFiles.write(directory.resolve("worker.json"), record);
  }

  /** True for the one caller, of any manager or guard, that may send this process its signal. */
  boolean claimSignal(ProcessId process) {
    try {
      Files.createFile(directory.resolve("asked-" + process.pid() + "-" + process.startTicks()));
      return true;
    } catch (IOException e) {
      // On a full disk, workers must still be stoppable.
      return !(e instanceof FileAlreadyExistsException);
    }
  }

  void delete() {
    try {
      StateFiles.deleteTree(directory);
    } catch (IOException | UncheckedIOException e) {
      // The next manager finds a worker that is gone, and tries again.
    }
  }
}
