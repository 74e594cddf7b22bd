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
  private static final long PID = ProcessHandle.current().pid();

  public static LockHolder manager(Path config, boolean clustered, Instant now) {
    return new LockHolder(
        PID, false, clustered, now, config.toString(), UUID.randomUUID().toString());
  }

  public static LockHolder guard(Instant now) {
    return new LockHolder(PID, true, false, now, "", UUID.randomUUID().toString());
  }

  public String describe() {
    String what = guard ? ", which is stopping a dead manager's workers" : " with " + config;
    return "pid " + pid + ", started " + since.truncatedTo(ChronoUnit.SECONDS) + what;
  }
}
