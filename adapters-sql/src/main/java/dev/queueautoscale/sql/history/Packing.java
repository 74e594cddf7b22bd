package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.Levels;
import dev.queueautoscale.application.history.Slice;
import dev.queueautoscale.application.history.Usage;
import dev.queueautoscale.domain.count.Counts;
import dev.queueautoscale.domain.count.Coverage;
import dev.queueautoscale.domain.count.Pickups;
import dev.queueautoscale.domain.count.Waits;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/**
 * A slice as a row of variable-length numbers, at half the size of forty columns. The order is part
 * of the file's format.
 */
final class Packing {
  private final ByteBuffer bytes;

  private Packing(byte[] packed) {
    bytes = ByteBuffer.wrap(packed);
  }

  static byte[] pack(Slice slice) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(96);
    Levels at = slice.levels();
    Usage used = slice.usage();
    write(out, slice.recordedMs());
    write(out, at.oldestAgeMs(), at.pending(), at.workers(), at.target(), at.overdue());
    write(out, used.workerMs(), used.savedWorkerMs(), used.forecastMilliJobs(), used.forecastMs());
    out.writeBytes(pack(slice.counts()));
    return out.toByteArray();
  }

  static byte[] pack(Counts counts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(64);
    Coverage saw = counts.coverage();
    Pickups taken = counts.pickups();
    write(out, saw.observedMs(), saw.partialMs(), saw.inferredMs());
    write(out, saw.successesMs(), saw.failuresMs());
    write(out, counts.arrived(), counts.done(), counts.failed());
    write(out, taken.jobs(), taken.surelyLate(), taken.late(), taken.possiblyLate());
    write(out, taken.waits().totalMs());
    taken.waits().buckets().forEach(jobs -> write(out, jobs));
    return out.toByteArray();
  }

  /** Seven bits a byte, of the number plus one, since a level can be -1. */
  private static void write(ByteArrayOutputStream out, long... numbers) {
    for (long number : numbers) {
      long rest = number + 1;
      while (rest >>> 7 != 0) {
        out.write((int) (rest & 0x7f) | 0x80);
        rest >>>= 7;
      }
      out.write((int) rest);
    }
  }

  static Slice slice(byte[] packed) throws SQLException {
    Packing in = new Packing(packed);
    long recordedMs = in.next();
    Levels levels = new Levels(in.next(), in.next(), in.next(), in.next(), in.next());
    Usage usage = new Usage(in.next(), in.next(), in.next(), in.next());
    return new Slice(recordedMs, in.counts(), levels, usage);
  }

  static Counts counts(byte[] packed) throws SQLException {
    return new Packing(packed).counts();
  }

  private Counts counts() throws SQLException {
    Coverage coverage = new Coverage(next(), next(), next(), next(), next());
    long arrived = next();
    long done = next();
    long failed = next();
    return new Counts(
        coverage, arrived, new Pickups(next(), next(), next(), next(), waits()), done, failed);
  }

  private Waits waits() throws SQLException {
    long totalMs = next();
    List<Long> buckets = new ArrayList<>();
    while (bytes.hasRemaining()) {
      buckets.add(next());
    }
    return new Waits(buckets, totalMs);
  }

  private long next() throws SQLException {
    long number = 0;
    for (int shift = 0; bytes.hasRemaining(); shift += 7) {
      byte part = bytes.get();
      number |= (long) (part & 0x7f) << shift;
      if (part >= 0) {
        return number - 1;
      }
    }
    throw new SQLiteException("a row is cut short", SQLiteErrorCode.SQLITE_CORRUPT);
  }
}
