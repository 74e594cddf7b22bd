package dev.queueautoscale.config;

import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.drivers.api.Trap;
import java.util.List;

/** How a workload or a pattern was written, for {@code check} to show. */
public record Pooling(
    String name,
    String connection,
    List<String> queues,
    WorkloadSettings settings,
    CommandTemplate command,
    List<Trap> traps) {}
