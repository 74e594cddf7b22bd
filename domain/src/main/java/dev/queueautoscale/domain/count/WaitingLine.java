package dev.queueautoscale.domain.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * When a queue's waiting jobs arrived, oldest first. Unlike sizing's cohorts it keeps the earliest
 * and the latest that each can have, so that a wait has bounds. It is bounded for any backlog.
 */
final class WaitingLine {
  private static final int MOST_ARRIVALS = 64;

  /** Moments this close are the same reading, by two clocks. */
  private static final double SAME_READING = 0.05;

  /** Some stamps are whole seconds. */
  private static final double STAMP_ROUNDING = 1;

  private static final double TRICKLE_SECONDS = 20;

  private final List<Arrival> arrivals;

  WaitingLine(List<Arrival> arrivals) {
    this.arrivals = new ArrayList<>(arrivals);
  }

  List<Arrival> arrivals() {
    return List.copyOf(arrivals);
  }

  Optional<Arrival> front() {
    return arrivals.stream().findFirst();
  }

  /**
   * Jobs a second that came in the seconds before a moment, by a median that batches don't move.
   */
  double trickleBefore(double moment) {
    long[] recent =
        arrivals.stream()
            .filter(arrival -> arrival.latest() > moment - TRICKLE_SECONDS)
            .mapToLong(Arrival::jobs)
            .sorted()
            .toArray();
    return recent.length < 3
        ? 0
        : (double) (recent[(recent.length - 1) / 2] * recent.length) / TRICKLE_SECONDS;
  }

  long jobs() {
    long jobs = 0;
    for (Arrival arrival : arrivals) {
      jobs += arrival.jobs();
    }
    return jobs;
  }

  /** The jobs that must have left, if the oldest that is still there arrived at {@code head}. */
  long goneBefore(double head) {
    return arrivals.stream()
        .takeWhile(arrival -> arrival.latest() < head - SAME_READING)
        .mapToLong(Arrival::jobs)
        .sum();
  }

  /** About how many arrived before a moment. */
  long arrivedBefore(double moment) {
    double jobs = 0;
    for (Arrival each : arrivals) {
      double share = (moment - each.earliest()) / Math.max(1e-3, each.latest() - each.earliest());
      jobs += (double) each.jobs() * Math.max(0, Math.min(1, share));
    }
    return Math.round(jobs);
  }

  void add(Arrival arrival) {
    if (arrival.jobs() > 0) {
      arrivals.add(arrival);
    }
    if (arrivals.size() > MOST_ARRIVALS) {
      int closest = 0;
      for (int i = 1; i + 1 < arrivals.size(); i++) {
        closest = spanOfPair(i) <= spanOfPair(closest) ? i : closest;
      }
      Arrival later = arrivals.remove(closest + 1);
      arrivals.set(closest, arrivals.get(closest).and(later));
    }
  }

  private double spanOfPair(int first) {
    return arrivals.get(first + 1).latest() - arrivals.get(first).earliest();
  }

  /**
   * Takes jobs off the front, as many as there are.
   *
   * @param head when the oldest job that is left arrived
   */
  List<Arrival> take(long jobs, OptionalDouble head) {
    List<Arrival> taken = new ArrayList<>();
    long left = jobs;
    int index = 0;
    while (left > 0 && index < arrivals.size()) {
      Arrival front = arrivals.get(index);
      // Where others overtake the oldest job, as by priority, it must not leave over and over.
      boolean overtaken =
          index == 0
              && head.isPresent()
              && head.getAsDouble() <= front.latest() + SAME_READING
              && left >= front.jobs();
      long leaving = Math.min(left, front.jobs() - (overtaken ? 1 : 0));
      left -= leaving;
      if (leaving > 0) {
        taken.add(
            front.of(leaving).notAfter(index == 0 ? head.orElse(front.latest()) : front.latest()));
      }
      if (leaving == front.jobs()) {
        arrivals.remove(index);
      } else {
        arrivals.set(index++, front.of(front.jobs() - leaving));
      }
    }
    return taken;
  }

  /**
   * Takes in when the oldest job arrived. A source without stamps gives the reading that first saw
   * it, which adds nothing.
   */
  void headedBy(double head) {
    if (arrivals.isEmpty()) {
      return;
    }
    Arrival front = arrivals.get(0);
    if (head < front.earliest() - STAMP_ROUNDING || front.orEarlier()) {
      arrivals.set(0, front.notBefore(Math.min(head, front.latest()) - STAMP_ROUNDING));
    } else if (head > front.earliest() && head < front.latest() - SAME_READING) {
      arrivals.set(0, front.notBefore(head));
    }
  }
}
