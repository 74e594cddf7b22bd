package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** When a worker is replaced although it still works. Its memory includes its children's. */
public record Recycling(OptionalInt maxMemoryMb, Optional<Duration> maxAge) {
  public static final Bounds MAX_MEMORY = Bounds.atLeast("max_memory_mb", 1);
  public static final Bounds MAX_AGE = Bounds.atLeast("max_age_seconds", 1);

  public static final Recycling NEVER = new Recycling(OptionalInt.empty(), Optional.empty());

  public Recycling {
    new Rules()
        .check(MAX_MEMORY, maxMemoryMb.orElse(1))
        .check(MAX_AGE, maxAge.orElse(ofSeconds(1)))
        .enforce();
  }
}
