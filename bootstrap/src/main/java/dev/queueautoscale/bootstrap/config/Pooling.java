package dev.queueautoscale.bootstrap.config;

import dev.queueautoscale.bootstrap.driver.Trap;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.util.List;

/** How a workload or a pattern was written, for {@code check} to show. */
public record Pooling(
    String name,
    String connection,
    List<String> queues,
    WorkloadSettings settings,
    CommandTemplate command,
    List<Trap> traps) {}
