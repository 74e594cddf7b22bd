package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.drivers.api.CommandTemplate;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A queue, group or pattern as the config declares it.
 *
 * @param connection empty if the config leaves it in doubt
 * @param warnings about its command
 */
public record WorkloadConfig(
    String name,
    Workload.Kind kind,
    List<String> queues,
    String connection,
    String driver,
    WorkloadSettings settings,
    CommandTemplate command,
    List<String> warnings) {
  public boolean isPattern() {
    return kind == Workload.Kind.QUEUE && Glob.isPattern(name);
  }

  WorkloadConfig with(CommandTemplate checked, List<String> found) {
    return new WorkloadConfig(name, kind, queues, connection, driver, settings, checked, found);
  }

  Workload workload() {
    return new Workload(
        name, kind, connection, driver, queues, settings, command.forQueues(queues));
  }

  /** For a pattern. Each queue gets a {@code copy} of its settings. */
  Template template(String namePrefix, UnaryOperator<WorkloadSettings> copy) {
    Function<String, Workload> maker =
        queue -> {
          List<String> own = List.of(queue);
          return new Workload(
              queue, kind, connection, driver, own, copy.apply(settings), command.forQueues(own));
        };
    return new Template(connection, name, namePrefix, maker);
  }
}
