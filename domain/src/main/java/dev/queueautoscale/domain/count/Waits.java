package dev.queueautoscale.domain.count;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.LongBinaryOperator;

/**
 * How long jobs waited to be picked up.
 *
 * @param buckets jobs by {@link #BOUNDS}, and then the rest; empty ones at the end are left out
 */
public record Waits(List<Long> buckets, long totalMs) {
  public static final Waits NONE = new Waits(List.of(), 0);

  /** The longest wait in each bucket, in seconds. They are stored, so they never change. */
  public static final List<Integer> BOUNDS =
      List.of(1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1800, 3600);

  public Waits {
    int size = buckets.size();
    while (size > 0 && buckets.get(size - 1) == 0) {
      size--;
    }
    buckets = List.copyOf(buckets.subList(0, size));
  }

  Waits with(long jobs, double seconds) {
    int bucket = 0;
    while (bucket < BOUNDS.size() && seconds > BOUNDS.get(bucket)) {
      bucket++;
    }
    List<Long> next = new ArrayList<>(buckets);
    while (next.size() <= bucket) {
      next.add(0L);
    }
    next.set(bucket, next.get(bucket) + jobs);
    return new Waits(next, totalMs + Math.round(1000 * seconds * (double) jobs));
  }

  Waits combine(Waits other, LongBinaryOperator each) {
    if (buckets.isEmpty() && other.buckets.isEmpty()) {
      return NONE;
    }
    List<Long> next = new ArrayList<>();
    for (int i = 0; i < Math.max(buckets.size(), other.buckets.size()); i++) {
      next.add(each.applyAsLong(in(i), other.in(i)));
    }
    return new Waits(next, each.applyAsLong(totalMs, other.totalMs));
  }

  public long in(int bucket) {
    return bucket < buckets.size() ? buckets.get(bucket) : 0;
  }

  public long jobs() {
    return buckets.stream().mapToLong(Long::longValue).sum();
  }

  /** The bound of the bucket that holds a percentile: infinite for the last, absent if no job. */
  public OptionalDouble within(int percentile) {
    long rank = (jobs() * percentile + 99) / 100;
    for (int i = 0; i < buckets.size(); i++) {
      rank -= buckets.get(i);
      if (rank <= 0) {
        return OptionalDouble.of(i < BOUNDS.size() ? BOUNDS.get(i) : Double.POSITIVE_INFINITY);
      }
    }
    return OptionalDouble.empty();
  }
}
