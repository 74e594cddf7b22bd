package dev.queueautoscale.sim.trial;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A value over a trial of any length, in steps that double as it goes on. */
final class Curve {
  private static final int MOST_STEPS = 240;

  /** Most queues of a large app stay at zero, which takes no room. */
  private float[] sums = {};

  private long step = 1;

  /** The length of a step in a trial of so many seconds. */
  static long step(long seconds) {
    long step = 1;
    while (step * MOST_STEPS < seconds) {
      step *= 2;
    }
    return step;
  }

  /** What is added for the same second adds up. */
  void add(Span span, double value) {
    if (value == 0) {
      return;
    }
    reach(span.from() + span.seconds());
    for (long second = span.from(); second < span.from() + span.seconds(); second++) {
      sums[(int) (second / step)] += (float) value;
    }
  }

  /** The mean of each step. */
  List<Double> means(long seconds) {
    reach(seconds);
    return IntStream.range(0, (int) ((seconds + step - 1) / step))
        .mapToObj(
            i -> Math.rint(100.0 * sums[i] / (double) Math.min(step, seconds - i * step)) / 100)
        .toList();
  }

  private void reach(long seconds) {
    if (sums.length == 0) {
      sums = new float[MOST_STEPS];
    }
    for (; step < step(seconds); step *= 2) {
      for (int i = 0; i < MOST_STEPS / 2; i++) {
        sums[i] = sums[2 * i] + sums[2 * i + 1];
      }
      Arrays.fill(sums, MOST_STEPS / 2, MOST_STEPS, 0);
    }
  }
}
