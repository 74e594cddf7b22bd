package dev.queueautoscale.domain.flow;

import static dev.queueautoscale.domain.tuning.Constant.BOOT_CLIP;

import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.util.List;

/** A moving average of how long workers take to boot. */
public record SpawnLatency(Duration average, Duration shortest, long samples) {
  public static final SpawnLatency UNKNOWN = new SpawnLatency(Duration.ZERO, Duration.ZERO, 0);

  SpawnLatency with(List<Duration> measured, SpawnSettings settings, Tuning tuning) {
    double longest =
        samples < settings.minSamples()
            ? Double.MAX_VALUE
            : tuning.of(BOOT_CLIP) * Math.max(1, Seconds.of(average));
    SpawnLatency next = this;
    for (Duration sample : measured) {
      double alpha = next.samples == 0 ? 1 : settings.emaAlpha();
      double seconds =
          alpha * Math.min(longest, Seconds.of(sample)) + (1 - alpha) * Seconds.of(next.average);
      next =
          new SpawnLatency(
              Seconds.duration(seconds),
              next.samples == 0 || sample.compareTo(next.shortest) < 0 ? sample : next.shortest,
              next.samples + 1);
    }
    return next;
  }

  public Duration estimate(SpawnSettings settings) {
    if (!settings.enabled()) {
      return Duration.ZERO;
    }
    return samples >= settings.minSamples() ? average : settings.fallback();
  }
}
