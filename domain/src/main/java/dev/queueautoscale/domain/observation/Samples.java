package dev.queueautoscale.domain.observation;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Durations measured since the previous observation.
 *
 * @param spawns absent when nobody times start-ups, which leaves sizing to infer them
 */
public record Samples(
    List<Duration> jobs, List<Duration> pickups, Optional<List<Duration>> spawns) {
  public static final Samples NONE = new Samples(List.of(), List.of(), Optional.empty());
}
