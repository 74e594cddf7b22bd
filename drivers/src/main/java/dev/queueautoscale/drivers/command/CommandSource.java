package dev.queueautoscale.drivers.command;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.observation.PrintedReading;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Any broker at all, seen through a program of the user's that prints one queue's observation. */
public final class CommandSource implements QueueSource {
  private static final int MOST_AT_ONCE = 16;

  /** A program that runs for longer is waiting rather than computing, and gives up its turn. */
  private static final Duration TURN = ofMillis(250);

  /** Time to end a program that has not exited. */
  private static final Duration GRACE = ofMillis(500);

  private final ProgramRunner runner;
  private final Function<String, WorkerCommand> observer;
  private final Duration timeout;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(DaemonThreads.named("observe"));

  /** The next try of each program that hung last time. No read waits for those. */
  private final Map<String, CompletableFuture<ProgramRunner.Outcome>> retries = new HashMap<>();

  /** The {@code observer} gives the command for a queue, which may take the {@code timeout}. */
  public CommandSource(
      ProgramRunner runner, Function<String, WorkerCommand> observer, Duration timeout) {
    this.runner = runner;
    this.observer = observer;
    this.timeout = timeout;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // a turn is given up however the run ends
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    long deadline = System.nanoTime() + timeout.plus(GRACE).toNanos();
    retries.keySet().retainAll(Set.copyOf(queues));
    retries
        .values()
        .removeIf(retry -> retry.isDone() && !(retry.join() instanceof ProgramRunner.Killed));
    retries.replaceAll((queue, retry) -> retry.isDone() ? start(queue) : retry);

    Semaphore turns = new Semaphore(MOST_AT_ONCE);
    Map<String, CompletableFuture<ProgramRunner.Outcome>> runs = new HashMap<>();
    for (String queue : queues) {
      if (!retries.containsKey(queue) && System.nanoTime() < deadline) {
        turns.acquireUninterruptibly();
        CompletableFuture<ProgramRunner.Outcome> run = start(queue);
        runs.put(queue, run);
        run.copy()
            .orTimeout(TURN.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete((outcome, late) -> turns.release());
      }
    }
    Map<String, ReadResult> results = new HashMap<>();
    for (String queue : queues) {
      ProgramRunner.Outcome outcome = new ProgramRunner.Killed();
      CompletableFuture<ProgramRunner.Outcome> run = runs.get(queue);
      if (run != null) {
        outcome =
            run.copy()
                .completeOnTimeout(outcome, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                .join();
        if (outcome instanceof ProgramRunner.Killed) {
          retries.put(queue, run);
        }
      }
      results.put(queue, result(observer.apply(queue), outcome));
    }
    return results;
  }

  private CompletableFuture<ProgramRunner.Outcome> start(String queue) {
    WorkerCommand command = observer.apply(queue);
    return CompletableFuture.supplyAsync(
            () -> runner.run(List.of(command), timeout).get(0), threads)
        .exceptionally(e -> new ProgramRunner.Failed());
  }

  private ReadResult result(WorkerCommand command, ProgramRunner.Outcome outcome) {
    if (outcome instanceof ProgramRunner.Exited exited) {
      return exited.code() == 0
          ? PrintedReading.parse(exited.output())
          : new ReadResult.Blind(
              "observe exited with code " + exited.code() + "; run it by hand to see why");
    }
    return new ReadResult.Blind(
        outcome instanceof ProgramRunner.Killed
            ? "observe must exit within " + Seconds.text(timeout) + ", and print at most 64 KiB"
            : "observe can't be started from " + command.directory());
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
