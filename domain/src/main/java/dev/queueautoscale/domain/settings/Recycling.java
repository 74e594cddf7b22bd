package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** When a worker is replaced although it still works. Its memory includes its children's. */
public record Recycling(OptionalInt maxMemoryMb, Optional<Duration> maxAge) {
  public static final Recycling NEVER = new Recycling(OptionalInt.empty(), Optional.empty());

  public Recycling {
    new Rules()
        .require(maxMemoryMb.orElse(1) >= 1, "max_memory_mb", "must be at least 1")
        .require(
            maxAge.map(Duration::toSeconds).orElse(1L) >= 1,
            "max_age_seconds",
            "must be at least 1")
        .enforce();
  }
}
