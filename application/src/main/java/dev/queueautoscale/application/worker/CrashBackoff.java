package dev.queueautoscale.application.worker;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Spaces out the starts of a workload whose workers fail young: 1 s, 2 s, 4 s, up to a minute. */
final class CrashBackoff {
  /**
   * A worker that lasts this long shows that the command works. If it fails later, it has met a bad
   * job.
   */
  static final Duration PROVEN = ofSeconds(30);

  private static final Duration FIRST = ofSeconds(1);
  private static final Duration LONGEST = ofSeconds(60);

  /** The third failure in a row. */
  private static final Duration LOOPING = ofSeconds(4);

  /** A host whose share was moved away gets another chance after this long. */
  private static final Duration FORGIVEN = ofMinutes(5);

  private Duration delay = Duration.ZERO;
  private Instant failingSince = Instant.MIN;
  private Instant retryAt = Instant.MIN;

  boolean allows(Instant now) {
    return !now.isBefore(retryAt);
  }

  boolean failing() {
    return !delay.isZero();
  }

  boolean looping() {
    return delay.compareTo(LOOPING) >= 0;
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

  void stillRunning(Instant startedAt, Instant now) {
    if (proven(startedAt, now)) {
      worked(startedAt);
    }
  }

  /** Only a worker started since the trouble began can end it: older ones may run older code. */
  void worked(Instant startedAt) {
    if (!startedAt.isBefore(failingSince)) {
      reset();
    }
  }

  void forgiveIfUntried(Instant now) {
    if (failing() && now.isAfter(retryAt.plus(FORGIVEN))) {
      reset();
    }
  }

  /** Lets the next start happen now, and still remembers the failures. */
  void retryBy(Instant now) {
    retryAt = Collections.min(List.of(retryAt, now));
  }

  void reset() {
    delay = Duration.ZERO;
    retryAt = Instant.MIN;
  }

  private static boolean proven(Instant startedAt, Instant now) {
    return !now.isBefore(startedAt.plus(PROVEN));
  }
}
