package dev.queueautoscale.host.state;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/**
 * Who holds the host lock.
 *
 * @param guard whether it is only the guard of a dead manager's workers, which gives way to anyone
 * @param token tells this holder from an earlier one with the same pid
 */
public record LockHolder(
    long pid, boolean guard, boolean clustered, Instant since, String config, String token) {
  public static LockHolder manager(Path config, boolean clustered, Instant now) {
    return new LockHolder(
        ProcessHandle.current().pid(),
        false,
        clustered,
        now,
        config.toString(),
        UUID.randomUUID().toString());
  }

  public static LockHolder guard(Instant now) {
    return new LockHolder(
        ProcessHandle.current().pid(), true, false, now, "", UUID.randomUUID().toString());
  }

  public String describe() {
    return "pid "
        + pid
        + ", started "
        + since.truncatedTo(ChronoUnit.SECONDS)
        + (guard ? ", which is stopping a dead manager's workers" : " with " + config);
  }
}
