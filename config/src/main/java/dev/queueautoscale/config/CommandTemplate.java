package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.drivers.api.Driver;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command whose queues have yet to be filled in. Its text form holds no secret.
 *
 * @param asWritten the arguments with their variables unexpanded
 */
public record CommandTemplate(
    Driver driver,
    List<String> arguments,
    List<String> asWritten,
    Path directory,
    Map<String, String> environment) {
  private static final Pattern SECRET_OPTION =
      Pattern.compile(
          "(?i)((?:pass(?:word|wd)?|secret|token|key|auth)(?:=|, | ))(?!-|\\$\\{)[^\\s\\]]+");

  public WorkerCommand forQueues(List<String> queues) {
    Map<String, String> filled = new HashMap<>();
    environment.forEach((name, value) -> filled.put(name, Driver.joined(value, queues)));
    return new WorkerCommand(
        driver.expand(arguments, queues),
        directory,
        filled,
        driver.stop(),
        driver.isLaravel() ? Set.of(0, 12) : Set.of(0));
  }

  public boolean takesQueue() {
    return Stream.concat(arguments.stream(), environment.values().stream())
        .anyMatch(text -> text.contains(Driver.PLACEHOLDER));
  }

  public String shown(List<String> queues) {
    return masked(driver.expand(asWritten, queues).toString());
  }

  /** With whatever looks like a password in it replaced. */
  public static String masked(String command) {
    return SECRET_OPTION.matcher(Secrets.NONE.mask(command)).replaceAll("$1***");
  }

  @Override
  public String toString() {
    return shown(List.of(Driver.PLACEHOLDER));
  }
}
