package dev.queueautoscale.application.remote;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.platform.RemoteFleet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Makes one fleet's changes, one at a time, and notices when someone else sets its size. */
final class FleetWriter {
  static final Duration YIELDS_FOR = ofMinutes(5);
  private static final int WRITES_OF_A_RIVAL = 3;
  private static final Duration RIVALRY = ofMinutes(10);
  private static final Duration FIRST_RETRY = ofSeconds(3);
  private static final Duration SLOWEST_RETRY = ofSeconds(30);

  private record Underway(Change change, Call<Boolean> call) {}

  private final Deque<Instant> foreignWrites = new ArrayDeque<>();
  private @Nullable Underway underway;
  private Optional<String> failure = Optional.empty();
  private Duration retry = FIRST_RETRY;
  private Instant notBefore = Instant.MIN;
  private Instant endedAt = Instant.MIN;
  private Instant mayLagUntil = Instant.MIN;
  private Instant yieldsUntil = Instant.MIN;
  private int size;

  /** False at first, and after a write that may or may not have happened. */
  private boolean sure;

  void start(Change change, RemoteFleet fleet, Executor executor, Instant now) {
    if (underway == null && !now.isBefore(notBefore)) {
      underway = new Underway(change, new Call<>(executor, () -> write(change, fleet)));
    }
  }

  private static boolean write(Change change, RemoteFleet fleet) throws PlatformException {
    Platform platform = fleet.platform().orElseThrow();
    if (change instanceof Change.Resize resize) {
      return platform.resize(fleet.name(), resize.from(), resize.to());
    }
    Change.Mark mark = (Change.Mark) change;
    platform.mark(mark.marked(), mark.unmarked());
    return true;
  }

  void collect(Duration lag, Instant now) {
    if (underway == null || !underway.call().done()) {
      return;
    }
    try {
      if (underway.call().result() && underway.change() instanceof Change.Resize resize) {
        size = resize.to();
        mayLagUntil = now.plus(lag);
      }
      retry = FIRST_RETRY;
      failure = Optional.empty();
    } catch (PlatformException e) {
      failure = Optional.of(String.valueOf(e.getMessage()));
      notBefore = now.plus(Collections.max(List.of(retry, e.retryAfter())));
      retry = Collections.min(List.of(retry.multipliedBy(2), SLOWEST_RETRY));
      sure = false;
    }
    underway = null;
    endedAt = now;
  }

  /** Returns whether the reading was begun after the last write, and so can be acted on. */
  boolean saw(int read, Instant begunAt, Instant now) {
    if (underway != null || begunAt.isBefore(endedAt)) {
      return false;
    }
    if (sure && read != size) {
      if (now.isBefore(mayLagUntil)) {
        return true;
      }
      foreignWrites.removeIf(at -> now.isAfter(at.plus(RIVALRY)));
      foreignWrites.add(now);
      if (foreignWrites.size() >= WRITES_OF_A_RIVAL) {
        yieldsUntil = now.plus(YIELDS_FOR);
      }
    }
    mayLagUntil = Instant.MIN;
    size = read;
    sure = true;
    return true;
  }

  /** As it was last read or set. A write counts from its start, unless the last one failed. */
  int size() {
    return failure.isEmpty()
            && underway != null
            && underway.change() instanceof Change.Resize resize
        ? resize.to()
        : size;
  }

  boolean busy() {
    return underway != null;
  }

  boolean yields(Instant now) {
    return now.isBefore(yieldsUntil);
  }

  /** Of the last write. */
  Optional<String> failure() {
    return failure;
  }

  void nothingToChange() {
    failure = failure.filter(any -> busy());
  }
}
