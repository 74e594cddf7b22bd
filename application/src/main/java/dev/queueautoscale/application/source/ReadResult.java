package dev.queueautoscale.application.source;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of trying to read one queue. */
public sealed interface ReadResult {
  /** Two queues as the pool that serves both sees them, which is blind if either is. */
  static ReadResult together(ReadResult a, ReadResult b) {
    if (a instanceof ReadResult.Seen first && b instanceof ReadResult.Seen second) {
      return first.plus(second);
    }
    return a instanceof ReadResult.Blind ? a : b;
  }

  /**
   * The queue was read, and with it whatever its store says of its workers.
   *
   * @param notices what the operator should know about it, each a sentence whose words stay the
   *     same while it holds
   * @param lapsed jobs that the reading leaves out, until {@link #given} says what they are
   */
  record Seen(
      QueueReading reading, List<WorkerStatus> workerStatuses, List<String> notices, Lapsed lapsed)
      implements ReadResult {
    public Seen {
      requireNonNull(reading);
      requireNonNull(lapsed);
      workerStatuses = List.copyOf(workerStatuses);
      notices = List.copyOf(notices);
    }

    public Seen(QueueReading reading, List<WorkerStatus> workerStatuses) {
      this(reading, workerStatuses, List.of(), Lapsed.NONE);
    }

    public Seen(QueueReading reading) {
      this(reading, List.of());
    }

    public Seen with(QueueReading other) {
      return new Seen(other, workerStatuses, notices, lapsed);
    }

    public Seen noting(String notice) {
      return new Seen(
          reading,
          workerStatuses,
          Stream.concat(notices.stream(), Stream.of(notice)).toList(),
          lapsed);
    }

    /** With the lapsed jobs counted, for a pool whose live workers can run so many jobs at once. */
    public Seen given(long slots) {
      return lapsed.jobs() == 0
          ? this
          : new Seen(lapsed.addedTo(reading, slots), workerStatuses, notices, Lapsed.NONE);
    }

    /** Two queues as the pool that serves both sees them. */
    Seen plus(Seen other) {
      return new Seen(
          reading.plus(other.reading),
          Stream.concat(workerStatuses.stream(), other.workerStatuses.stream()).distinct().toList(),
          Stream.concat(notices.stream(), other.notices.stream()).distinct().toList(),
          lapsed.plus(other.lapsed));
    }
  }

  /** It was not. The reason is shown to people, so it must hold no secret. */
  record Blind(String reason) implements ReadResult {
    public Blind {
      requireNonNull(reason);
    }
  }
}
