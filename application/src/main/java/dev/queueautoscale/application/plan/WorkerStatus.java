package dev.queueautoscale.application.plan;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What a framework's store says of one worker process.
 *
 * @param port where the store knows no pid: the worker's own end of its connection
 * @param readyAt when it had booted, by its host's clock
 * @param jobSince when its oldest job began, by the same
 * @param jobsTaken since it started; 0 if the store doesn't count them
 */
public record WorkerStatus(
    String host,
    long pid,
    OptionalInt port,
    Optional<Instant> readyAt,
    boolean busy,
    Optional<Instant> jobSince,
    long jobsTaken,
    Role role) {
  /** One that a plugin gets wrong must fail in its source, and not in the plan of all workloads. */
  public WorkerStatus {
    Stream.of(host, port, readyAt, jobSince, role).forEach(Objects::requireNonNull);
  }

  public WorkerStatus(String host, long pid, Optional<Instant> readyAt, boolean busy, Role role) {
    this(host, pid, OptionalInt.empty(), readyAt, busy, Optional.empty(), 0, role);
  }

  public static WorkerStatus ofConnection(int port, boolean busy) {
    return new WorkerStatus(
        "", 0, OptionalInt.of(port), Optional.empty(), busy, Optional.empty(), 0, Role.UNKNOWN);
  }

  public static WorkerStatus ofPopConnection(int port) {
    return new WorkerStatus(
        "",
        0,
        OptionalInt.of(port),
        Optional.empty(),
        false,
        Optional.empty(),
        0,
        Role.POP_CONNECTION);
  }

  public WorkerStatus withJobs(Optional<Instant> oldestSince, long taken) {
    return new WorkerStatus(host, pid, port, readyAt, busy, oldestSince, taken, role);
  }

  /** A worker may give its host's name without the domain, or with one that the host leaves out. */
  public boolean mayBeOn(String hostName) {
    return port.isPresent()
        || (hostName + ".").startsWith(host + ".")
        || host.startsWith(hostName + ".");
  }

  /** What else bears on how, and when, it is stopped. */
  public enum Role {
    UNKNOWN,
    /** It releases delayed jobs for the whole pool, so it is stopped last. */
    SCHEDULER,
    /** Nobody does, and only a worker that is starting takes that on. */
    TO_BE_REPLACED,
    /** Its release reads the answer to its last pop, whatever its stop plan fears. */
    KEEPS_LAST_POP,
    /** Its release does not. */
    DROPS_LAST_POP,
    /** This is the connection on which it pops jobs, and says nothing of whether it has one. */
    POP_CONNECTION
  }
}
