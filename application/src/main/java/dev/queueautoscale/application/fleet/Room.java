package dev.queueautoscale.application.fleet;

import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLoad;
import java.util.Optional;

/** How many workers a fleet can hold, and the load behind that figure if it could be read. */
public record Room(HostCapacity capacity, Optional<HostLoad> load, double usableCores) {}
