package dev.queueautoscale.application.workload;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a kind of worker shows of its jobs, beside any {@code WorkerStatus} from its store.
 *
 * @param lines how its output marks the start and the end of a job
 * @param busyTitle a regular expression for the start of a title that shows a job; a worker with
 *     any other title of its stop plan has none
 * @param saysWhenReady whether one that has shown nothing yet is still booting
 * @param mayEndAfterAJob whether it can be told to exit after a few jobs, or once the queue is
 *     empty
 */
public record JobSigns(
    Optional<Lines> lines,
    Optional<String> busyTitle,
    boolean saysWhenReady,
    boolean mayEndAfterAJob) {
  public static final JobSigns NONE = new JobSigns(Optional.empty(), Optional.empty(), false, true);

  public JobSigns {
    requireNonNull(lines);
    busyTitle.ifPresent(Pattern::compile);
  }

  /** Regular expressions that are looked for in each line. */
  public record Lines(String start, String end) {
    public Lines {
      List.of(start, end).forEach(Pattern::compile);
    }
  }
}
