package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.drivers.api.CommandTemplate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A queue, group or pattern as the config declares it.
 *
 * @param connection empty if the config leaves it in doubt
 * @param warnings about its command
 * @param fleet present if others run its workers
 */
public record WorkloadConfig(
    String name,
    Workload.Kind kind,
    List<String> queues,
    String connection,
    String driver,
    WorkloadSettings settings,
    CommandTemplate command,
    List<String> warnings,
    Optional<FleetTemplate> fleet) {
  public boolean isPattern() {
    return kind == Workload.Kind.QUEUE && Glob.isPattern(name);
  }

  WorkloadConfig with(CommandTemplate checked, List<String> found) {
    return new WorkloadConfig(
        name, kind, queues, connection, driver, settings, checked, found, fleet);
  }

  WorkloadConfig runBy(FleetTemplate others) {
    return new WorkloadConfig(
        name, kind, queues, connection, driver, settings, command, warnings, Optional.of(others));
  }

  public Workload workload() {
    return new Workload(
        name,
        kind,
        connection,
        driver,
        queues,
        settings,
        command.forQueues(queues),
        fleet.map(template -> template.of(kind == Workload.Kind.GROUP ? name : queues.get(0))));
  }

  /** For a pattern. Each queue gets a {@code copy} of its settings. */
  Template template(String namePrefix, UnaryOperator<WorkloadSettings> copy) {
    Function<String, Workload> maker =
        queue -> {
          List<String> own = List.of(queue);
          return new Workload(
              queue,
              kind,
              connection,
              driver,
              own,
              copy.apply(settings),
              command.forQueues(own),
              fleet.map(template -> template.of(queue)));
        };
    return new Template(connection, name, namePrefix, maker);
  }
}
