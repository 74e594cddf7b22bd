package dev.queueautoscale.application.remote;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the fleets of one platform: often while any of them is changing, and else seldom. */
final class Poll {
  private static final int PACES_AT_REST = 5;

  /** All platforms together are read no more often than this while nothing happens. */
  private static final Duration AT_REST = ofMillis(500);

  private final Platform platform;
  private @Nullable Call<Map<String, FleetState>> call;
  private List<RemotePool> asked = List.of();
  private Instant begunAt = Instant.MIN;
  private Instant notBefore = Instant.MIN;

  Poll(Platform platform) {
    this.platform = platform;
  }

  void collect(Instant now) {
    if (call == null || !call.done()) {
      return;
    }
    try {
      Map<String, FleetState> states = call.result();
      for (RemotePool pool : asked) {
        Optional.ofNullable(states.get(pool.fleet().name()))
            .ifPresentOrElse(
                state -> pool.accept(state, begunAt, now),
                () -> pool.unreadable("there is none of that name"));
      }
    } catch (PlatformException e) {
      asked.forEach(pool -> pool.unreadable(String.valueOf(e.getMessage())));
      notBefore =
          now.plus(
              Collections.max(
                  List.of(e.retryAfter(), platform.pace().multipliedBy(PACES_AT_REST))));
    }
    call = null;
  }

  void startIfDue(List<RemotePool> pools, int platforms, Executor executor, Instant now) {
    if (platform.oneCallAtATime() && pools.stream().anyMatch(RemotePool::writing)) {
      return;
    }
    Duration interval =
        pools.stream().anyMatch(pool -> pool.changing(now))
            // Ticks are not exactly a second apart.
            ? platform.pace().minusMillis(300)
            : Collections.max(
                List.of(
                    platform.pace().multipliedBy(PACES_AT_REST), AT_REST.multipliedBy(platforms)));
    if (call == null && !now.isBefore(notBefore) && !now.isBefore(begunAt.plus(interval))) {
      Set<String> names =
          pools.stream().map(pool -> pool.fleet().name()).collect(Collectors.toSet());
      if (platform.oneCallAtATime()) {
        pools.forEach(RemotePool::awaitReading);
      }
      asked = pools;
      begunAt = now;
      call = new Call<>(executor, () -> platform.read(names));
    }
  }
}
