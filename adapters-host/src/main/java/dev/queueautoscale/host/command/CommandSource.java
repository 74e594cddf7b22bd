package dev.queueautoscale.host.command;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.host.launch.WorkerBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Any broker at all, seen through a program of the user's that prints one queue's observation. */
public final class CommandSource implements QueueSource {
  private static final int MOST_AT_ONCE = 16;

  private final Function<String, WorkerCommand> observer;
  private final Duration timeout;

  /**
   * The {@code observer} gives the command for a queue. All of one read share the {@code timeout}.
   */
  public CommandSource(Function<String, WorkerCommand> observer, Duration timeout) {
    this.observer = observer;
    this.timeout = timeout;
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    long deadline = System.nanoTime() + timeout.toNanos();
    Map<String, ReadResult> results = new HashMap<>();
    for (int from = 0; from < queues.size(); from += MOST_AT_ONCE) {
      Map<String, Process> running = new HashMap<>();
      for (String queue : queues.subList(from, Math.min(queues.size(), from + MOST_AT_ONCE))) {
        WorkerCommand command = observer.apply(queue);
        try {
          // What it says on stderr may hold the broker's password.
          running.put(
              queue,
              WorkerBuilder.of(List.of(), command)
                  .redirectError(ProcessBuilder.Redirect.DISCARD)
                  .start());
        } catch (IOException e) {
          results.put(
              queue, new ReadResult.Blind("observe can't be started from " + command.directory()));
        }
      }
      running.forEach((queue, process) -> results.put(queue, outcome(process, deadline)));
    }
    return results;
  }

  /** Nothing is read until it has exited, so the pipe's size bounds its output. */
  private ReadResult outcome(Process process, long deadline) {
    try (InputStream output = process.getInputStream()) {
      process
          .onExit()
          .completeOnTimeout(process, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
          .join();
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        return new ReadResult.Blind(
            "observe must exit within " + Seconds.text(timeout) + ", and print at most 64 KiB");
      }
      if (process.exitValue() != 0) {
        return new ReadResult.Blind(
            "observe exited with code " + process.exitValue() + "; run it by hand to see why");
      }
      return PrintedReading.parse(process.getInputStream().readAllBytes());
    } catch (IOException e) {
      return new ReadResult.Blind("the output of observe can't be read");
    }
  }

  @Override
  public void close() {}
}
