package dev.queueautoscale.domain.deadline;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Recent needs, each held until its time is up. */
public record PeakHold(List<Peak> peaks) {
  private static final int MOST_PEAKS = 32;

  /** One need. */
  public record Peak(int workers, Instant until) {}

  public PeakHold {
    peaks = List.copyOf(peaks);
  }

  PeakHold with(int need, Instant now, Instant until) {
    List<Peak> next = new ArrayList<>(peaks);
    next.removeIf(
        peak ->
            !peak.until().isAfter(now) || (peak.workers() <= need && !peak.until().isAfter(until)));
    if (next.size() >= MOST_PEAKS) {
      // Holding the lowest for longer errs on the side of more workers.
      next.add(new Peak(Math.max(need, next.remove(next.size() - 1).workers()), until));
    } else {
      next.add(new Peak(need, until));
    }
    return new PeakHold(next);
  }

  int highest() {
    return peaks.stream().mapToInt(Peak::workers).max().orElse(0);
  }
}
