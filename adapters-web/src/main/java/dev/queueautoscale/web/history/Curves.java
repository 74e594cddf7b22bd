package dev.queueautoscale.web.history;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A workload's past, as one value a step from {@code start} on. An absent value is a gap.
 *
 * @param oldestJobAge in seconds
 * @param arrivalRate jobs a second, like the forecast
 */
public record Curves(
    Instant start,
    long stepSeconds,
    List<Optional<Float>> oldestJobAge,
    List<Optional<Float>> arrivalRate,
    List<Optional<Float>> forecastRate,
    List<Optional<Float>> pending,
    List<Optional<Float>> failuresPerMinute,
    List<Optional<Float>> currentWorkers,
    List<Optional<Float>> targetWorkers) {}
