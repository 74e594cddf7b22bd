package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Spaces out the starts of a workload whose workers fail young: 1 s, 2 s, 4 s, up to a minute. */
final class CrashBackoff {
  /** A worker that lasts this long shows that the command works. */
  private static final Duration PROVEN = ofSeconds(10);

  private static final Duration FIRST = ofSeconds(1);
  private static final Duration LONGEST = ofSeconds(60);

  private Duration delay = Duration.ZERO;
  private Instant failingSince = Instant.MIN;
  private Instant retryAt = Instant.MIN;

  boolean allows(Instant now) {
    return !now.isBefore(retryAt);
  }

  boolean failing() {
    return !delay.isZero();
  }

  /** Notes a failure, and returns the wait before the next start. */
  Duration failed(Instant startedAt, Instant now) {
    // Workers that fail together are one failure.
    if (!proven(startedAt, now) && allows(now)) {
      failingSince = failing() ? failingSince : startedAt;
      delay = failing() ? Collections.min(List.of(LONGEST, delay.multipliedBy(2))) : FIRST;
      retryAt = now.plus(delay);
    }
    return allows(now) ? Duration.ZERO : Duration.between(now, retryAt);
  }

  /** Only a worker started since the trouble began can end it: older ones may run older code. */
  void stillRunning(Instant startedAt, Instant now) {
    if (failing() && proven(startedAt, now) && !startedAt.isBefore(failingSince)) {
      delay = Duration.ZERO;
      retryAt = Instant.MIN;
    }
  }

  private static boolean proven(Instant startedAt, Instant now) {
    return !now.isBefore(startedAt.plus(PROVEN));
  }
}
