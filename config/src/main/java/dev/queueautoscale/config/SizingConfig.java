package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.formats.text.Names;
import java.util.Map;
import java.util.Optional;

/**
 * The part of a config that sizing needs: the settings of each workload and pattern, and the
 * defaults.
 */
public record SizingConfig(WorkloadSettings defaults, Map<String, WorkloadSettings> workloads) {
  /**
   * By name, else by the first pattern that matches. A discovered name may have its connection
   * before a slash.
   */
  public Optional<WorkloadSettings> of(String workload) {
    return Optional.ofNullable(workloads.get(workload))
        .or(
            () ->
                workloads.entrySet().stream()
                    .filter(
                        entry ->
                            Glob.isPattern(entry.getKey())
                                && Glob.matches(
                                    entry.getKey(),
                                    workload.substring(workload.lastIndexOf('/') + 1)))
                    .map(Map.Entry::getValue)
                    .findFirst());
  }

  /** Says that there is no such workload, and what may have been meant. */
  public String unknown(String workload) {
    return "the config has no queue or group '"
        + workload
        + "'; "
        + Names.nearest(workload, workloads.keySet())
            .map(name -> "did you mean " + name + "?")
            .orElse("add it under queues, or name its group");
  }
}
