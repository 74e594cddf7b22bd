package dev.queueautoscale.application.remote;

import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.util.Optional;

/**
 * What sizing and the controls ask of a fleet.
 *
 * @param sparing whether the target only follows the load, so that no worker with a job need stop
 * @param jobTime absent until it has been measured
 */
public record Wish(
    int target, WorkerSettings bounds, boolean sparing, Optional<Duration> jobTime) {}
