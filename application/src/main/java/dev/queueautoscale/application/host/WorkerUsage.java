package dev.queueautoscale.application.host;

import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.util.Optional;

/** What one live worker uses, children included. */
public record WorkerUsage(Duration age, Optional<Resources> resources) {}
