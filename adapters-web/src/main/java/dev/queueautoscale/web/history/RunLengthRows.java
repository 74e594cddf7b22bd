package dev.queueautoscale.web.history;

import java.util.Arrays;

/**
 * The rows of the latest buckets. Neighbours that are equal are stored once, so an idle queue needs
 * one row however long it idles.
 */
final class RunLengthRows {
  private static final int WIDTH = Bucket.METRICS.size();

  private final int kept;
  private long[] starts = new long[1];
  private float[] rows = new float[WIDTH];
  private int size;

  /** Keeps the last {@code kept} buckets. */
  RunLengthRows(int kept) {
    this.kept = kept;
  }

  /** The {@code row} holds from {@code start}, which is after all earlier ones, until the next. */
  void append(long start, float[] row) {
    forgetBefore(start - kept + 1);
    if (size > 0 && Arrays.equals(rows, (size - 1) * WIDTH, size * WIDTH, row, 0, WIDTH)) {
      return;
    }
    if (size == starts.length) {
      resize(Math.min(2 * size, kept + 1));
    }
    starts[size] = start;
    System.arraycopy(row, 0, rows, size++ * WIDTH, WIDTH);
  }

  /** The value in one column of a bucket's row, or NaN before the first row. */
  float value(long bucket, int column) {
    int run = runOf(bucket);
    return run < 0 ? Float.NaN : rows[run * WIDTH + column];
  }

  /** How many rows it has allocated. */
  int room() {
    return starts.length;
  }

  private int runOf(long bucket) {
    int found = Arrays.binarySearch(starts, 0, size, bucket);
    return found >= 0 ? found : -found - 2;
  }

  private void forgetBefore(long bucket) {
    int old = runOf(bucket);
    if (old > 0) {
      size -= old;
      System.arraycopy(starts, old, starts, 0, size);
      System.arraycopy(rows, old * WIDTH, rows, 0, size * WIDTH);
      if (size <= starts.length / 4) {
        resize(2 * size);
      }
    }
  }

  private void resize(int room) {
    starts = Arrays.copyOf(starts, room);
    rows = Arrays.copyOf(rows, room * WIDTH);
  }
}
