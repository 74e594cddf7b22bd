package dev.queueautoscale.domain.forecast;

import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The latest backlog snapshots, oldest first: at most 30, and none older than 300 s. */
public record BacklogWindow(List<Snapshot> snapshots) {
  public static final BacklogWindow EMPTY = new BacklogWindow(List.of());
  private static final int MAX_SNAPSHOTS = 30;
  private static final Duration MAX_AGE = ofSeconds(300);

  /** How many jobs were waiting at one moment. */
  public record Snapshot(Instant at, long backlog) {}

  public BacklogWindow {
    snapshots = List.copyOf(snapshots);
  }

  public BacklogWindow with(Instant at, long backlog) {
    Instant oldest = at.minus(MAX_AGE);
    Stream<Snapshot> kept =
        snapshots.stream()
            .skip(Math.max(0, snapshots.size() - MAX_SNAPSHOTS + 1))
            .filter(snapshot -> !snapshot.at().isBefore(oldest));
    return new BacklogWindow(Stream.concat(kept, Stream.of(new Snapshot(at, backlog))).toList());
  }
}
