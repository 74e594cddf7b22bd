package dev.queueautoscale.domain.flow;

import dev.queueautoscale.domain.settings.SlaSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The latest waits of jobs that were picked up, oldest first. */
public record PickupTimes(List<Pickup> pickups) {
  public static final PickupTimes NONE = new PickupTimes(List.of());

  /** One job's wait, and when we heard of it. */
  public record Pickup(Instant at, Duration waited) {}

  public PickupTimes {
    pickups = List.copyOf(pickups);
  }

  PickupTimes with(List<Duration> waits, Instant now, SlaSettings sla) {
    Instant oldest = now.minus(sla.window());
    List<Pickup> next = new ArrayList<>(pickups);
    next.removeIf(pickup -> pickup.at().isBefore(oldest));
    waits.forEach(waited -> next.add(new Pickup(now, waited)));
    return new PickupTimes(
        next.subList(Math.max(0, next.size() - SlaSettings.MAX_SAMPLES), next.size()));
  }

  /** The SLA's percentile by nearest rank, once there are enough samples. */
  public Optional<Duration> percentile(SlaSettings sla) {
    if (pickups.size() < sla.minSamples()) {
      return Optional.empty();
    }
    int rank = (pickups.size() * sla.percentile() + 99) / 100;
    return pickups.stream().map(Pickup::waited).sorted().skip(rank - 1L).findFirst();
  }
}
