package dev.queueautoscale.drivers.api;

import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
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
    Map<String, String> environment) {
  private static final Pattern SECRET_OPTION =
      Pattern.compile(
          "(?i)((?:pass(?:word|wd)?|secret|token|key|auth)(?:=|, | ))(?!-|\\$\\{)[^\\s\\]]+");

  public WorkerCommand forQueues(List<String> queues) {
    Map<String, String> filled = new HashMap<>();
    environment.forEach((name, value) -> filled.put(name, Placeholder.joined(value, queues)));
    return new WorkerCommand(
        workers.expand(arguments, queues),
        directory,
        filled,
        workers.stopPlan(),
        workers.plannedExitCodes());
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
    return SECRET_OPTION.matcher(Secrets.NONE.mask(command)).replaceAll("$1***");
  }

  @Override
  public String toString() {
    return shown(List.of(Placeholder.QUEUE));
  }
}
