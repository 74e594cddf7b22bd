package dev.queueautoscale.drivers.api;

import dev.queueautoscale.application.workload.Account;
import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A command whose queues have yet to be filled in. Its text form holds no secret.
 *
 * @param asWritten the arguments with their variables unexpanded
 */
public record CommandTemplate(
    WorkerType workers,
    List<String> arguments,
    List<String> asWritten,
    Path directory,
    Map<String, String> environment,
    Options options) {
  /** How its process is run and stopped, where the config says so. */
  public record Options(Optional<Account> user, int nice, Optional<Signal> stopSignal) {
    public static final Options NONE = new Options(Optional.empty(), 0, Optional.empty());
  }

  public WorkerCommand forQueues(List<String> queues) {
    Map<String, String> filled = new HashMap<>();
    environment.forEach((name, value) -> filled.put(name, Placeholder.joined(value, queues)));
    StopPlan usual = workers.stopPlan();
    Conduct conduct =
        new Conduct(
            options.stopSignal().map(usual::by).orElse(usual),
            workers.jobSigns(),
            workers.plannedExitCodes());
    return new WorkerCommand(
        workers.expand(arguments, queues),
        directory,
        filled,
        options.user(),
        options.nice(),
        conduct,
        0);
  }

  public boolean takesQueue() {
    return Stream.concat(arguments.stream(), environment.values().stream())
        .anyMatch(text -> text.contains(Placeholder.QUEUE));
  }

  public String shown(List<String> queues) {
    return masked(workers.expand(asWritten, queues).toString());
  }

  /** With whatever looks like a password in it replaced. */
  public static String masked(String command) {
    return Secrets.maskOptions(Secrets.NONE.mask(command));
  }

  @Override
  public String toString() {
    return shown(List.of(Placeholder.QUEUE));
  }
}
