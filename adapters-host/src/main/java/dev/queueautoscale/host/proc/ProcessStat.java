package dev.queueautoscale.host.proc;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * What {@code /proc/PID/stat} says of a process.
 *
 * @param suspended whether a signal or a debugger has stopped it
 * @param cpuSeconds its own, and that of the children that it has reaped
 * @param faults its own minor page faults
 * @param childFaults those of the children that it has reaped, so each of them adds some
 */
public record ProcessStat(
    ProcessId id,
    long parent,
    long group,
    long session,
    boolean dead,
    boolean suspended,
    long threads,
    double ownCpuSeconds,
    double cpuSeconds,
    long faults,
    long childFaults,
    long residentPages,
    long caughtSignals) {
  /** Fixed by the kernel's interface on every architecture that Java runs on. */
  public static final double TICKS_PER_SECOND = 100;

  static ProcessStat parse(String line) {
    // The name in brackets may itself hold spaces and brackets. Field numbers are those of proc(5).
    String[] rest = line.substring(line.lastIndexOf(')') + 2).split(" ", 33);
    IntToLongFunction field = number -> Long.parseLong(rest[number - 3]);
    long pid = Long.parseLong(line.substring(0, line.indexOf(' ')));
    // A process whose first thread has ended shows as a zombie while its others run.
    boolean dead = (rest[0].equals("Z") || rest[0].equals("X")) && field.applyAsLong(20) <= 1;
    return new ProcessStat(
        new ProcessId(pid, field.applyAsLong(22)),
        field.applyAsLong(4),
        field.applyAsLong(5),
        field.applyAsLong(6),
        dead,
        rest[0].equalsIgnoreCase("T"),
        field.applyAsLong(20),
        (double) IntStream.of(14, 15).mapToLong(field).sum() / TICKS_PER_SECOND,
        (double) IntStream.rangeClosed(14, 17).mapToLong(field).sum() / TICKS_PER_SECOND,
        field.applyAsLong(10),
        field.applyAsLong(11),
        field.applyAsLong(24),
        field.applyAsLong(34));
  }

  public boolean catches(int signal) {
    return ((caughtSignals >> (signal - 1)) & 1) == 1;
  }

  public long pid() {
    return id.pid();
  }
}
