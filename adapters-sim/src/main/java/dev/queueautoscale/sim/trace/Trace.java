package dev.queueautoscale.sim.trace;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Jobs in order of arrival, at eight bytes each: the arrival in milliseconds, then the duration as
 * a short float. They are sorted in chunks and merged as they are read, so no copy is ever needed.
 */
public final class Trace {
  public static final int MOST_JOBS = 15_000_000;
  public static final Duration LONGEST = Duration.ofDays(31);
  static final String TAKE_A_PART = "take a part with --from and --seconds";
  private static final int CHUNK = 1 << 18;
  private static final int DURATION_BITS = 23;
  private static final int DROPPED_BITS = 31 - DURATION_BITS;

  private final List<long[]> chunks;
  private final Instant start;
  private final long jobs;
  private final double workSeconds;
  private final double lastArrival;

  private Trace(Builder built, Instant start) {
    this.chunks = built.chunks;
    this.start = start;
    this.jobs = built.jobs;
    this.workSeconds = built.workSeconds;
    this.lastArrival = built.lastArrival;
  }

  public static Trace empty(Instant start) {
    return new Trace(new Builder(), start);
  }

  /** What second 0 stands for, which matters to schedules. */
  public Instant start() {
    return start;
  }

  public long jobs() {
    return jobs;
  }

  public double workSeconds() {
    return workSeconds;
  }

  public double lastArrival() {
    return lastArrival;
  }

  public Cursor cursor() {
    return new Cursor(chunks);
  }

  private static double durationOf(long job) {
    return Float.intBitsToFloat((int) (job & ((1 << DURATION_BITS) - 1)) << DROPPED_BITS);
  }

  /** Takes jobs in any order. */
  public static final class Builder {
    private final List<long[]> chunks = new ArrayList<>();
    private long[] open = new long[16];
    private int filled;
    private long jobs;
    private double workSeconds;
    private double lastArrival;

    /** Both are in seconds, and the arrival is from the trace's start. */
    public void add(double arrival, double duration) {
      if (++jobs > MOST_JOBS) {
        throw new TraceException(
            "there may be at most %s jobs; %s, or scale counts down with --rate"
                .formatted(MOST_JOBS, TAKE_A_PART));
      }
      if (arrival > Seconds.of(LONGEST)) {
        throw new TraceException(
            "jobs may arrive over at most " + LONGEST.toDays() + " days; " + TAKE_A_PART);
      }
      long job =
          Math.round(arrival * 1000) << DURATION_BITS
              | (Float.floatToIntBits(Math.abs((float) duration)) + (1 << (DROPPED_BITS - 1)))
                  >>> DROPPED_BITS;
      if (filled == open.length) {
        open = Arrays.copyOf(open, 2 * filled);
      }
      open[filled++] = job;
      workSeconds += durationOf(job);
      lastArrival = Math.max(lastArrival, arrival);
      if (filled == CHUNK) {
        seal();
      }
    }

    public Trace build(Instant start) {
      seal();
      if (jobs == 0 || workSeconds == 0) {
        throw new TraceException(
            jobs == 0
                ? "there are no jobs to simulate"
                : "every job takes no time, so there is no cost to compare");
      }
      return new Trace(this, start);
    }

    private void seal() {
      if (filled > 0) {
        long[] chunk = Arrays.copyOf(open, filled);
        Arrays.sort(chunk);
        chunks.add(chunk);
        filled = 0;
      }
    }
  }

  /** A position in the trace. */
  public static final class Cursor {
    private final PriorityQueue<Position> heads =
        new PriorityQueue<>(Comparator.comparingLong(Position::job));
    private long passed;

    private Cursor(List<long[]> chunks) {
      chunks.forEach(chunk -> heads.add(new Position(chunk, 0)));
    }

    /** Takes in the jobs of another trace, so many seconds later than it has them. */
    public void append(Trace more, double seconds) {
      long shift = Math.round(seconds * 1000) << DURATION_BITS;
      more.chunks.forEach(chunk -> heads.add(new Position(chunk, shift)));
    }

    /** Of the next job; infinity past the last. */
    public double arrival() {
      return heads.isEmpty()
          ? Double.POSITIVE_INFINITY
          : (double) (heads.element().job() >>> DURATION_BITS) / 1000;
    }

    public double duration() {
      return durationOf(heads.element().job());
    }

    public long passed() {
      return passed;
    }

    public void advance() {
      Position head = heads.remove();
      passed++;
      if (++head.index < head.chunk.length) {
        heads.add(head);
      }
    }
  }

  private static final class Position {
    private final long[] chunk;
    private final long shift;
    private int index;

    Position(long[] chunk, long shift) {
      this.shift = shift;
      this.chunk = chunk;
    }

    long job() {
      return chunk[index] + shift;
    }
  }
}
