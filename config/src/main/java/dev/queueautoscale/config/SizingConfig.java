package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.formats.text.Names;
import java.util.Map;
import java.util.Optional;

/**
 * The part of a config that sizing needs.
 *
 * @param workloads the settings of each workload and pattern, under the name that it is declared by
 * @param connections how many the config has, which may be none
 */
public record SizingConfig(
    WorkloadSettings defaults,
    Map<String, WorkloadSettings> workloads,
    Catalog catalog,
    int connections) {
  /** The settings that a running manager would give the workload, or those of a pattern itself. */
  public Optional<WorkloadSettings> of(String workload) {
    // A config that is only for replays need not have the connections that a recording names.
    String queue = workload.substring(workload.lastIndexOf('/') + 1);
    boolean unqualified = connections == 0 && !catalog.names(workload) && !catalog.names(queue);
    return catalog
        .resolve(unqualified ? queue : workload)
        .map(Workload::settings)
        .or(() -> Optional.ofNullable(workloads.get(workload)));
  }

  /** The group that has a queue of this name, unless a workload has the name itself. */
  public Optional<String> groupOf(String queue) {
    return catalog.configured().stream()
        .filter(each -> each.kind() == Workload.Kind.GROUP && !workloads.containsKey(queue))
        .filter(
            group ->
                group.queues().stream()
                    .anyMatch(
                        member ->
                            queue.equals(member)
                                || queue.equals(group.connection() + "/" + member)))
        .map(Workload::name)
        .findFirst();
  }

  /** Says that there is no such workload, and what may have been meant. */
  public String unknown(String workload) {
    String advice =
        catalog.templates().stream()
            .map(template -> template.namePrefix() + workload)
            .filter(name -> of(name).isPresent())
            .findFirst()
            .or(() -> Names.nearest(workload, workloads.keySet()))
            .map(name -> "did you mean " + name + "?")
            .orElse("add it under queues, or name its group");
    return "the config has no queue or group '" + workload + "'; " + advice;
  }
}
