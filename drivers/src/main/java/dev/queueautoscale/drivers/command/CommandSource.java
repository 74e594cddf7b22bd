package dev.queueautoscale.drivers.command;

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
import java.util.function.Function;

/**
 * Any broker at all, seen through a program of the user's that prints one queue's observation.
 *
 * @param observer gives the command for a queue
 * @param timeout shared by all the commands of one read
 */
public record CommandSource(
    ProgramRunner runner, Function<String, WorkerCommand> observer, Duration timeout)
    implements QueueSource {
  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    List<WorkerCommand> commands = queues.stream().map(observer).toList();
    List<ProgramRunner.Outcome> outcomes = runner.run(commands, timeout);
    Map<String, ReadResult> results = new HashMap<>();
    for (int i = 0; i < queues.size(); i++) {
      results.put(queues.get(i), result(commands.get(i), outcomes.get(i)));
    }
    return results;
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
  public void close() {}
}
