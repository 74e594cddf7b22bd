package dev.queueautoscale.application.program;

import dev.queueautoscale.application.workload.WorkerCommand;
import java.time.Duration;
import java.util.List;

/** Runs short programs to their end, such as one that prints a queue's state. */
public interface ProgramRunner {
  /** How one run ended. */
  sealed interface Outcome {}

  /** It ended by itself. What it said on stderr is dropped, since that may hold a password. */
  @SuppressWarnings(
      "ArrayRecordComponent") // its reader detects the encoding, and nothing compares it
  record Exited(int code, byte[] output) implements Outcome {}

  /** It was killed with its children, for taking too long or for printing over 64 KiB. */
  record Killed() implements Outcome {}

  /** It could not be started, or its output could not be read. */
  record Failed() implements Outcome {}

  /** Runs the commands side by side, all within one {@code timeout}. Answers in their order. */
  List<Outcome> run(List<WorkerCommand> commands, Duration timeout);
}
