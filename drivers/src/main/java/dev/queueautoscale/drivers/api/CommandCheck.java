package dev.queueautoscale.drivers.api;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A worker's command under review. Only the command can be seen, and not the app's own settings.
 *
 * @param written its arguments as the config has them, which makes them safe to show
 * @param environment all the variables that the worker will have
 * @param warning is told what makes scaling worse
 * @param refusal is told what would kill a job when its worker is stopped
 */
public record CommandCheck(
    WorkerCommand command,
    List<String> written,
    WorkloadSettings settings,
    Map<String, String> environment,
    Consumer<String> warning,
    Consumer<String> refusal) {
  public Flags flags() {
    return Flags.of(command.arguments());
  }

  public WorkerApp app() {
    return new WorkerApp(flags(), command.directory(), environment);
  }

  public void warnIf(boolean found, String text) {
    if (found) {
      warning.accept(text);
    }
  }

  /** The {@code remedy} says how to make these workers poll more often. */
  public void warnIfSleepsLong(String remedy) {
    Duration sleep = settings.workers().sleep();
    Duration sla = settings.sla().target();
    warnIf(
        sleep.multipliedBy(2).compareTo(sla) >= 0,
        "idle workers sleep %s between polls, which is near the SLA of %s; %s"
            .formatted(Seconds.text(sleep), Seconds.text(sla), remedy));
  }

  /** The text completes a sentence about the command. */
  public void refuseIf(boolean found, String text) {
    if (found) {
      refusal.accept(text);
    }
  }

  /** Refuses a command that has any of these options, and gives it back without them. */
  public void refuseOptions(String why, String... options) {
    List<String> without =
        written.stream().filter(word -> !List.of(options).contains(word)).toList();
    refuseIf(without.size() < written.size(), why + "; write " + line(without));
  }

  /** The line of a config that sets this command. */
  public static String line(List<String> arguments) {
    List<String> items = new ArrayList<>();
    for (String argument : arguments) {
      items.add(
          argument.matches("[\\w./=-][\\w./=:-]*(?<![:-])")
              ? argument
              : "'" + argument.replace("'", "''") + "'");
    }
    return "command: " + CommandTemplate.masked(items.toString());
  }
}
