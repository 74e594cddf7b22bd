package dev.queueautoscale.drivers.api;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A worker's command under review. Only the command can be seen, and not the app's own settings.
 *
 * @param environment all the variables that the worker will have
 * @param warning is told what makes scaling worse
 * @param refusal is told what would kill a job when its worker is stopped
 */
public record CommandCheck(
    WorkerCommand command,
    WorkloadSettings settings,
    Map<String, String> environment,
    Consumer<String> warning,
    Consumer<String> refusal) {
  public Flags flags() {
    return Flags.of(command.arguments());
  }

  public void warnIf(boolean found, String text) {
    if (found) {
      warning.accept(text);
    }
  }

  /** The text completes a sentence about the command. */
  public void refuseIf(boolean found, String text) {
    if (found) {
      refusal.accept(text);
    }
  }
}
