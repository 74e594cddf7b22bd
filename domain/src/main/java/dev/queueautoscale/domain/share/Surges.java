package dev.queueautoscale.domain.share;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The most workers that a workload's jobs needed in each five minutes of the last hour. */
public record Surges(List<Peak> peaks) {
  public static final Surges NONE = new Surges(List.of());

  private static final Duration BEGINNING = Duration.ofMinutes(1);
  private static final Duration SPAN = Duration.ofMinutes(5);
  private static final Duration LATELY = SPAN.multipliedBy(2);
  private static final Duration REMEMBERED = Duration.ofHours(1);

  /** The highest need of the span that began {@code at}. */
  public record Peak(Instant at, int workers) {}

  public Surges with(int need, Instant now) {
    Peak last = peaks.isEmpty() ? new Peak(Instant.MIN, 0) : peaks.get(peaks.size() - 1);
    boolean open = now.isBefore(last.at().plus(SPAN));
    if (need == 0 || (open && need <= last.workers())) {
      return this;
    }
    List<Peak> next = new ArrayList<>(open ? peaks.subList(0, peaks.size() - 1) : peaks);
    next.removeIf(peak -> !now.isBefore(peak.at().plus(REMEMBERED)));
    next.add(new Peak(open ? last.at() : now, need));
    return new Surges(List.copyOf(next));
  }

  /** Whether jobs have only just begun to come, so that their peak is yet to show. */
  public boolean beginning(Instant now) {
    return peaks.stream()
        .filter(peak -> now.isBefore(peak.at().plus(REMEMBERED)))
        .findFirst()
        .filter(first -> now.isBefore(first.at().plus(BEGINNING)))
        .isPresent();
  }

  /** A need that came lately or twice in the hour, and a margin for the next being higher. */
  public int usual(Instant now) {
    int highest = 0;
    int usual = 0;
    for (Peak peak : peaks) {
      if (now.isBefore(peak.at().plus(REMEMBERED))) {
        boolean late = now.isBefore(peak.at().plus(LATELY));
        usual = Math.max(usual, late ? peak.workers() : Math.min(highest, peak.workers()));
        highest = Math.max(highest, peak.workers());
      }
    }
    return usual + (int) Math.sqrt(usual);
  }
}
