package dev.queueautoscale.application.source;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.List;

/** The outcome of trying to read one queue. */
public sealed interface ReadResult {
  /** The queue was read, and with it whatever its store says of its workers. */
  record Seen(QueueReading reading, List<WorkerStatus> workerStatuses) implements ReadResult {
    public Seen {
      requireNonNull(reading);
      workerStatuses = List.copyOf(workerStatuses);
    }

    public Seen(QueueReading reading) {
      this(reading, List.of());
    }
  }

  /** It was not. The reason is shown to people, so it must hold no secret. */
  record Blind(String reason) implements ReadResult {
    public Blind {
      requireNonNull(reason);
    }
  }
}
