package dev.queueautoscale.bootstrap.config;

import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.util.Map;

/** The part of a config that sizing needs: each workload's settings, and the defaults. */
public record SizingConfig(WorkloadSettings defaults, Map<String, WorkloadSettings> workloads) {}
