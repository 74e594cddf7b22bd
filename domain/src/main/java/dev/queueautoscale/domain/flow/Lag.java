package dev.queueautoscale.domain.flow;

import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How late a store's counts are, and what the pool was meanwhile. Counts are measured against the
 * pool of their own time, and the pool since then says what they will show next.
 *
 * <p>The lag is timed from a rise of the pool to its first sign in the counts, less the configured
 * boot time. Until then it is taken to be half of what the source allows for.
 *
 * @param most a little more than the source allows for; 0 if its counts are live
 * @param sizes oldest first
 * @param rise one that has yet to show
 * @param samples the latest few, in seconds
 */
public record Lag(
    double most, double boot, List<Size> sizes, Optional<Rise> rise, List<Double> samples) {
  public static final Lag NONE = new Lag(0, 0, List.of(), Optional.empty(), List.of());

  /** A boot that is slower than the config says must not make the longest lag look like a stall. */
  private static final double SLACK = 1.25;

  private static final int MOST_SIZES = 400;
  private static final int MOST_SAMPLES = 3;

  /** The pool from one moment on. */
  public record Size(Instant since, WorkerCounts workers) {}

  /** The pool grew from so many job slots, while jobs waited for them. */
  public record Rise(Instant at, long fromSlots) {}

  public Lag {
    sizes = List.copyOf(sizes);
    samples = List.copyOf(samples);
  }

  /** The {@code earlier} measurements are those of the observation before. */
  public Lag next(
      Optional<Measurements> earlier,
      Observation seen,
      QueueReading reading,
      WorkloadSettings settings) {
    if (reading.hints().lag().isEmpty()) {
      return NONE;
    }
    double allowed = SLACK * Seconds.of(reading.hints().lag().get());
    double bootSeconds = Seconds.of(settings.spawn().fallback());
    // Workers are started and stopped just after an observation.
    Instant since = earlier.map(Measurements::at).orElse(seen.at());
    WorkerCounts workers = new WorkerCounts(seen.workers().running(), seen.workers().draining(), 0);
    Optional<Rise> timed =
        rise.or(() -> earlier.flatMap(before -> riseTo(workers, before, settings)));
    Lag next =
        new Lag(
            allowed, bootSeconds, resized(workers, since, allowed + bootSeconds), timed, samples);
    return earlier.map(before -> next.timing(before.latest(), reading, seen.at())).orElse(next);
  }

  private List<Size> resized(WorkerCounts workers, Instant since, double span) {
    List<Size> next = new ArrayList<>(sizes);
    if (next.isEmpty() || !next.get(next.size() - 1).workers.equals(workers)) {
      next.add(new Size(since, workers));
    }
    while (next.size() > MOST_SIZES
        || (next.size() > 1 && Seconds.between(next.get(1).since, since) > span)) {
      next.remove(0);
    }
    return next;
  }

  /** Only a pool that the counts have caught up with shows clearly when it grows. */
  private Optional<Rise> riseTo(
      WorkerCounts workers, Measurements before, WorkloadSettings settings) {
    if (sizes.isEmpty() || before.backlog() == 0) {
      return Optional.empty();
    }
    Size last = sizes.get(sizes.size() - 1);
    long slots = (long) last.workers.live() * settings.workers().concurrency();
    OptionalLong inFlight = before.latest().counters().inFlight();
    boolean settled =
        sizes.size() == 1 || Seconds.between(last.since, before.at()) > seconds(before.at()) + boot;
    boolean wouldShow = inFlight.isPresent() ? inFlight.getAsLong() <= slots : slots == 0;
    return Optional.of(new Rise(before.at(), slots))
        .filter(any -> settled && wouldShow && workers.live() > last.workers.live());
  }

  private Lag timing(QueueReading before, QueueReading reading, Instant now) {
    if (rise.isEmpty()) {
      return this;
    }
    long from = rise.get().fromSlots;
    boolean shows =
        reading.inFlight().orElse(0) > from || (from == 0 && reading.backlog() < before.backlog());
    double waited = Math.max(0, Seconds.between(rise.get().at, now) - boot);
    if (shows || waited >= most) {
      List<Double> next =
          new ArrayList<>(
              samples.subList(Math.max(0, samples.size() + 1 - MOST_SAMPLES), samples.size()));
      next.add(Math.min(most, waited));
      return new Lag(most, boot, sizes, Optional.empty(), next);
    }
    return reading.backlog() == 0 ? new Lag(most, boot, sizes, Optional.empty(), samples) : this;
  }

  /** The best guess, which grows while a rise is overdue. */
  public double seconds(Instant now) {
    double usual = samples.isEmpty() ? most / SLACK / 2 : samples.get(samples.size() - 1);
    double overdue = rise.map(started -> Seconds.between(started.at, now) - boot).orElse(0.0);
    return Math.min(most, Math.max(usual, overdue));
  }

  /** What the lag has lately been at least; 0 if it has yet to be timed. */
  public double surely() {
    return samples.stream().min(Comparator.naturalOrder()).orElse(0.0);
  }

  /** The observation with the pool that its counts are of. */
  public Observation aligned(Observation seen) {
    double late = seconds(seen.at());
    if (late == 0) {
      return seen;
    }
    WorkerCounts then = sizes.get(0).workers;
    for (Size size : sizes) {
      boolean unshown = rise.filter(started -> !size.since.isBefore(started.at)).isPresent();
      then = Seconds.between(size.since, seen.at()) > late && !unshown ? size.workers : then;
    }
    return new Observation(seen.at(), seen.workload(), then, seen.reading(), seen.samples());
  }

  /** What the workers that were past booting have put in over the last {@code span} seconds. */
  public double workerSeconds(double span, Instant now) {
    double sum = 0;
    for (double ago = 0; ago < span; ago++) {
      sum += Math.min(1, span - ago) * Math.min(runningAt(ago, now), runningAt(ago + boot, now));
    }
    return sum;
  }

  private int runningAt(double ago, Instant now) {
    for (int i = sizes.size() - 1; i > 0; i--) {
      if (Seconds.between(sizes.get(i).since, now) > ago) {
        return sizes.get(i).workers.running();
      }
    }
    return sizes.get(0).workers.running();
  }
}
